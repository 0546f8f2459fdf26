import { strToU8, zipSync } from 'fflate';

/** A zip holds local time, and a date without a zone is read as local: the bytes are the same everywhere. */
const FIXED_TIME = '2000-01-01T12:00:00';

export const zipFolder = ({ files }: { files: readonly { path: string; text: string }[] }) =>
  zipSync(Object.fromEntries(files.map(({ path, text }) => [path, strToU8(text)])), { mtime: FIXED_TIME });
