"""One attack with no set-up: the usual form, in a fight of two that is made from the draft and never saved."""
