/** Every file of the site. The builder writes this at the top of the service worker. */
declare const FILES: Record<string, { hash: string; size: number }>;
