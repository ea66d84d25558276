const TEXT_BYTES = 2 ** 20;
const WHOLE_BYTES = 60 * 2 ** 20;
const NEWLINE = 0x0a;
const QUOTE = 0x22;

/**
 * Enough of a file for a preview: the first rows of a text file, or else all of it.
 * @param {File} file
 * @returns {Promise<File | undefined>} nothing if it is too large and cannot be cut
 */
export async function beginningOf(file) {
  if (file.size > TEXT_BYTES && /\.(csv|tsv|txt|jsonl|ndjson)$/i.test(file.name)) {
    const head = new Uint8Array(await file.slice(0, TEXT_BYTES).arrayBuffer());
    // In UTF-16, which has zero bytes, a line does not end at the byte of its newline.
    const end = head.includes(0) ? 0 : /jso?nl?$/i.test(file.name) ? head.lastIndexOf(NEWLINE) : endOfLastRow(head);
    if (end > 0) {
      return new File([head.subarray(0, end)], file.name);
    }
  }
  return file.size <= WHOLE_BYTES ? file : undefined;
}

/** @param {Uint8Array} csv */
function endOfLastRow(csv) {
  let quoted = false;
  let end = 0;
  csv.forEach((byte, position) => {
    quoted = quoted !== (byte === QUOTE);
    end = byte === NEWLINE && !quoted ? position : end;
  });
  return end;
}
