// The types of the module "#site", which build.mjs makes up while it bundles the scripts.

/** Where the pieces of the database are. */
export const database: { folder: string; size: number; pieceSize: number };

/** The page's own files, and a digest of them. Only the service worker gets these. */
export const files: string[];
export const version: string;
