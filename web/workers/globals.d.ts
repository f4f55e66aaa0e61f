/** The version that the service worker came with. The builder writes this at the top of its script. */
declare const RELEASE: import("./messages").Release;
