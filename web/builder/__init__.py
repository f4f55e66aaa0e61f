"""What build.py runs. Only the standard library may be imported until `prepare` has made the environment."""
