package dev.tarn.operations.load;

import dev.tarn.model.errors.TarnException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/** A CSV file's records with their line numbers, which the executor's reader cannot give. */
final class CsvLines implements AutoCloseable {
  /** Stands for bytes that the encoding does not allow; no text holds this character. */
  private static final String UNDECODABLE = "\uFFFF";

  private static final int MAX_RECORD_LENGTH = 2_000_000;

  record Line(long number, List<String> cells) {
    long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    boolean isBlank() {
      return filled() == 0 || (cells.size() == 1 && cells.get(0).isBlank());
    }

    String cell(int position) {
      return position < cells.size() ? cells.get(position) : "";
    }
  }

  private final SourceFile file;
  private final @Nullable Character comment;
  private final int skipped;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private long start = 1;
  private long recordLength;

  CsvLines(SourceFile file, String delimiter, ReadOptions options) {
    this.file = file;
    comment = options.character(ReadOption.COMMENT, null);
    skipped = options.count(ReadOption.SKIP_ROWS);
    CSVFormat format = format(delimiter, options);
    try {
      BufferedReader text = new BufferedReader(bounded(decode(file, options.encoding())));
      for (int i = 0; i < skipped && text.readLine() != null; i++) {
        recordLength = 0;
      }
      parser = format.parse(text);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    records = parser.iterator();
  }

  /** The next record, blank or not, or null after the last. */
  @Nullable Line next() {
    while (true) {
      start = skipped + parser.getCurrentLineNumber() + 1;
      recordLength = 0;
      try {
        if (!records.hasNext()) {
          return null;
        }
      } catch (UncheckedIOException e) {
        throw e.getCause() instanceof CSVException ? badQuotes() : file.unreadable(e);
      }
      List<String> cells = records.next().toList();
      if (comment == null || !cells.get(0).startsWith(comment.toString())) {
        for (int i = 0; i < cells.size(); i++) {
          if (cells.get(i).contains(UNDECODABLE)) {
            throw wrongEncoding(file, start, i);
          }
        }
        return new Line(start, cells);
      }
    }
  }

  static TarnException wrongEncoding(SourceFile file, long line, int position) {
    return file.badLine(
        line,
        (", column %d: the bytes are not text in the file's encoding, which is UTF-8 unless set."
                + " Save the file as UTF-8, or set encoding, such as encoding => 'windows-1252'.")
            .formatted(position + 1));
  }

  @Override
  public void close() {
    try {
      parser.close();
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private TarnException badQuotes() {
    return file.badLine(
        start,
        ": a quoted value does not end, or goes on after its closing quote. Double the quotes"
            + " inside a value, or set escape => '\\\\', or set quote => '' if quotes are plain text.");
  }

  /** One stray quote could otherwise draw the rest of the file into memory. */
  private Reader bounded(Reader text) {
    return new ProxyReader(text) {
      @Override
      protected void afterRead(int count) {
        recordLength += count;
        if (recordLength > MAX_RECORD_LENGTH) {
          throw file.badLine(
              start,
              ": the record has more than %d characters. Look for a quote that is not closed."
                  .formatted(MAX_RECORD_LENGTH));
        }
      }
    };
  }

  private static Reader decode(SourceFile file, Charset fallback) throws IOException {
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(file.open())
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    Charset charset = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : fallback;
    return new InputStreamReader(
        bytes,
        charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(UNDECODABLE));
  }

  private static CSVFormat format(String delimiter, ReadOptions options) {
    Character quote = options.character(ReadOption.QUOTE, '"');
    Character escape = options.character(ReadOption.ESCAPE, null);
    try {
      return CSVFormat.RFC4180
          .builder()
          .setDelimiter(delimiter)
          .setQuote(quote)
          .setEscape(Objects.equals(escape, quote) ? null : escape)
          .setIgnoreSurroundingSpaces(options.flag(ReadOption.TRIM, true))
          .get();
    } catch (IllegalArgumentException e) {
      throw LoadError.INVALID_OPTIONS.with(e.getMessage() + ".", e);
    }
  }
}
