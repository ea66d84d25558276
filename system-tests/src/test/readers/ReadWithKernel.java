import io.delta.kernel.Scan;
import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;

/** Prints the row count and checksum of the flights table at a path, as Delta Kernel reads it. */
class ReadWithKernel {
  private static final Engine ENGINE = DefaultEngine.create(new Configuration());

  private static long rows;
  private static long checksum;

  public static void main(String[] arguments) throws IOException {
    Scan scan =
        Table.forPath(ENGINE, arguments[0]).getLatestSnapshot(ENGINE).getScanBuilder().build();
    Row state = scan.getScanState(ENGINE);
    for (Row file : Utils.intoRows(scan.getScanFiles(ENGINE)).toInMemoryList()) {
      try (CloseableIterator<Row> fileRows = Utils.intoRows(read(state, file))) {
        fileRows.forEachRemaining(ReadWithKernel::add);
      }
    }
    System.out.println(rows + " " + checksum);
  }

  private static CloseableIterator<FilteredColumnarBatch> read(Row state, Row file)
      throws IOException {
    var stored =
        ENGINE
            .getParquetHandler()
            .readParquetFiles(
                Utils.singletonCloseableIterator(InternalScanFileUtils.getAddFileStatus(file)),
                ScanStateRow.getPhysicalDataReadSchema(state),
                Optional.empty());
    return Scan.transformPhysicalData(ENGINE, state, file, stored.map(FileReadResult::getData));
  }

  private static void add(Row row) {
    String text =
        row.getLong(0)
            + "|"
            + row.getLong(1)
            + "|"
            + row.getLong(2)
            + "|"
            + row.getString(3)
            + "|"
            + row.getString(4);
    CRC32 crc = new CRC32();
    crc.update(text.getBytes(StandardCharsets.UTF_8));
    rows++;
    checksum += crc.getValue();
  }
}
