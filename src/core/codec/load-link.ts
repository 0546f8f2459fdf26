import type { Design } from '../model/design';
import { LIMITS } from '../model/limits';
import { checksumOf, LINK_CODEC } from './link-format';
import { loadData } from './load-data';
import { refuse, type Result } from '../model/problem';

/** What mail, chats and address bars put into a link that they wrap, quote or escape. */
const NOISE = /[\s>\\\u00AD\u200B]|%(?:20|0A|0D|09|3E|5C)/gi;
const FRAGMENT = /(?:^|#|%23)q(\d+)\.([\w-]*)(?:\.([\da-f]{8}))?/;
/** Deflate grows at most about a thousandfold, so a slice this small cannot take us far past the limit. */
const SLICE = 1024;

const ASK = 'Ask for it again, or for the design file.';
const cut = (how: string) => refuse(`This link is cut short or damaged: ${how}. ${ASK}`, { code: 'cut-link' });
const damaged = (how: string) => refuse(`This link is damaged: ${how}. ${ASK}`, { code: 'damaged-link' });
const tooLarge = () => refuse('This link unpacks to more than the limit of 1 MB.', { code: 'past-limit' });

/** True for a link, whole or not: an address or a fragment, perhaps with a few words around it. */
export function isLink(text: string): boolean {
  const start = text.slice(0, 2000).trim();
  // etcdctl starts a line with its endpoint.
  if (/^[^\s#]+:\d+\/?(?:, |\sis (?:un)?healthy)/.test(start)) return false;
  if (/^[<("'`]?(?:https?|file):\/\//.test(start)) return true;
  const [before = '', ...rest] = start.split(/(?:^|#|%23)q\d+\./);
  return rest.length > 0 && before.length < 500 && !/^\s*(?:#|\/\/) |[{=]\s/m.test(before);
}

/** Takes base64's bytes as `atob` gives them. Nothing once the text is past the limit. */
async function inflate(packed: string): Promise<string | undefined> {
  let start = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(stream) {
      if (start >= packed.length) stream.close();
      else stream.enqueue(Uint8Array.from(packed.slice(start, (start += SLICE)), (byte) => byte.charCodeAt(0)));
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream('deflate-raw')).getReader();
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let [text, size] = ['', 0];
  try {
    while (size <= LIMITS.linkBytes) {
      const { value, done } = await reader.read();
      text += decoder.decode(value, { stream: !done });
      if (done) return text;
      size += value.length;
    }
    return undefined;
  } finally {
    await reader.cancel();
  }
}

/** Reads a link or its fragment. It needs neither YAML nor a library for deflate, so the first screen can afford it. */
export async function loadLink(link: string): Promise<Result<Design>> {
  if (link.length > 2 * LIMITS.linkBytes) return tooLarge();
  const [, codec, payload = '', checksum] = FRAGMENT.exec(link.replace(NOISE, '')) ?? [];
  if (codec === undefined) return cut('it holds no design after a "#"');
  if (Number(codec) > LINK_CODEC) {
    return refuse('This link was made by a newer version of Quorate. Update Quorate to open it.', {
      code: 'newer-version',
    });
  }
  if (checksum === undefined) return cut('its end is missing');
  if (Number(codec) !== LINK_CODEC || checksum !== checksumOf(payload)) return damaged('its checksum does not match');

  let data: unknown;
  try {
    const json = await inflate(atob(payload.replaceAll('-', '+').replaceAll('_', '/')));
    if (json === undefined) return tooLarge();
    data = JSON.parse(json);
  } catch {
    return damaged('it cannot be unpacked');
  }
  const loaded = loadData(data);
  return !loaded.ok && loaded.problems[0].code === 'not-a-design' ? damaged('it holds no design') : loaded;
}
