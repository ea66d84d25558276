package dev.tarn.storage.statistics;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * The statistics of a run of files, shared by all snapshots that hold any of them. The log's text
 * is kept compressed, so that it can be written back unchanged; a column is turned into typed
 * arrays when a query first asks for it.
 */
final class StatisticsBlock {
  private final long[] rows;
  private final Supplier<List<String>> texts;
  private final Map<StoredColumn, TypedColumn> columns = new ConcurrentHashMap<>(2);

  private StatisticsBlock(long[] rows, Supplier<List<String>> texts) {
    this.rows = rows;
    this.texts = texts;
  }

  static StatisticsBlock single(String json) {
    return new StatisticsBlock(new long[] {StatisticsReader.rows(json)}, () -> List.of(json));
  }

  static StatisticsBlock packed(List<String> texts, long[] rows) {
    return new StatisticsBlock(rows, new Compressed(texts));
  }

  long rows(int row) {
    return rows[row];
  }

  String json(int row) {
    return texts.get().get(row);
  }

  TypedColumn column(StoredColumn column) {
    TypedColumn known = columns.get(column);
    return known != null ? known : columns.computeIfAbsent(column, this::read);
  }

  private TypedColumn read(StoredColumn column) {
    return new TypedColumn(
        column.type(),
        texts.get().stream().map(json -> StatisticsReader.read(json, column)).toList());
  }

  private static final class Compressed implements Supplier<List<String>> {
    private final byte[] bytes;
    private final int count;
    private volatile WeakReference<List<String>> inflated = new WeakReference<>(null);

    Compressed(List<String> texts) {
      ByteArrayOutputStream buffer = new ByteArrayOutputStream();
      Deflater deflater = new Deflater(Deflater.BEST_SPEED);
      try (DataOutputStream out =
          new DataOutputStream(new DeflaterOutputStream(buffer, deflater))) {
        for (String text : texts) {
          byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
          out.writeInt(encoded.length);
          out.write(encoded);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        deflater.end();
      }
      bytes = buffer.toByteArray();
      count = texts.size();
    }

    @Override
    public List<String> get() {
      List<String> texts = inflated.get();
      if (texts == null) {
        texts = inflate();
        inflated = new WeakReference<>(texts);
      }
      return texts;
    }

    private List<String> inflate() {
      List<String> texts = new ArrayList<>(count);
      try (DataInputStream in =
          new DataInputStream(
              new BufferedInputStream(new InflaterInputStream(new ByteArrayInputStream(bytes))))) {
        for (int i = 0; i < count; i++) {
          texts.add(new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return texts;
    }
  }
}
