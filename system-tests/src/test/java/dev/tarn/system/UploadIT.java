package dev.tarn.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class UploadIT {
  private final TarnServer server = TarnServer.shared();
  private final String table = "upload" + UUID.randomUUID().toString().replace("-", "");

  @AfterEach
  void leavesNoFile() {
    await(() -> spooled() == 0);
  }

  @Test
  void createsTheTableAndThenAppendsInOneCommit() throws SQLException {
    assertThat(
            Uploads.into(table)
                .file("a.csv", "zip,n\n01,1\n")
                .file("b.csv", "n;zip\n2;10\n")
                .send(server)
                .json())
        .isEqualTo(
            JsonParser.parseString(
                "{table:'main.default.%s',created:true,files:2,rows:2,version:0}"
                    .formatted(table)));
    Uploads wider = Uploads.into("default." + table).file("c.json", "{\"zip\":\"20\",\"new\":1}");
    wider.send(server).failed(400, "INVALID_ARGUMENT", "has no column `new`");
    assertThat(wider.option("mergeSchema=true").send(server).text("version")).isEqualTo("1");

    try (Connection sql = server.connect()) {
      assertThat(Jdbc.rows(sql, "SELECT * FROM " + table + " ORDER BY zip"))
          .containsExactly("01|1|NULL", "10|2|NULL", "20|NULL|1");
    }
  }

  @Test
  void oneBadFileLoadsNothing() throws SQLException {
    Uploads.into(table)
        .file("good.csv", "a,b\n1,x\n")
        .file("größe.csv", "a,b\n2,y\n3\n")
        .send(server)
        .failed(400, "INVALID_ARGUMENT", "größe.csv, line 3, column `b`");
    Rest.Reply damaged =
        Uploads.into(table).file("cut.parquet", "PAR1 and no more than this").send(server);
    assertThat(damaged.failed(400, "INVALID_ARGUMENT", "cut.parquet").body())
        .doesNotContain("uploads");
    server.rest().get(Rest.UC + "/tables/main.default." + table).failed(404, "TABLE_NOT_FOUND");

    Uploads.into(table).file("a.csv", "a\n1\n").send(server).succeeded();
    Uploads.into(table)
        .file("a.csv", "a\n2\n")
        .file("b.csv", "a\nx\n")
        .send(server)
        .failed(400, "INVALID_ARGUMENT", "b.csv, line 2, column `a`");
    try (Connection sql = server.connect()) {
      assertThat(Jdbc.rows(sql, "SELECT * FROM " + table)).containsExactly("1");
    }
  }

  @Test
  void refusesBadRequests() {
    Uploads.into(table).send(server).failed(400, "INVALID_ARGUMENT", "file");
    Uploads.into("t; DROP TABLE u")
        .file("a.csv", "a\n1\n")
        .send(server)
        .failed(400, "INVALID_ARGUMENT", "PARSE_SYNTAX_ERROR");
    Uploads.into("nowhere.t").file("a.csv", "a\n1\n").send(server).failed(404, "SCHEMA_NOT_FOUND");
    Uploads.into(table)
        .option("header")
        .file("a.csv", "a\n1\n")
        .send(server)
        .failed(400, "INVALID_ARGUMENT", "name=value");
    Uploads.into(table)
        .file("a.csv", "")
        .send(server)
        .failed(400, "INVALID_ARGUMENT", "a.csv is empty");
    server.rest().post("/api/tarn/1.0/loads", "{}").failed(415, "INVALID_ARGUMENT");
  }

  @Test
  void uploadThatBreaksOffIsCleanedUp() throws IOException {
    try (Socket socket = begin(10_000_000)) {
      socket.getOutputStream().write(new byte[1_000_000]);
      await(() -> spooled() == 1);
    }
  }

  @Test
  void uploadOverTheLimitIsRefusedAtOnce() throws IOException {
    try (Socket socket = begin(11L << 30)) {
      assertThat(new String(socket.getInputStream().readNBytes(12), StandardCharsets.US_ASCII))
          .isEqualTo("HTTP/1.1 413");
    }
  }

  /** A request that has got as far as its first file's content. */
  private Socket begin(long length) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
    String head =
        """
        POST /api/tarn/1.0/loads HTTP/1.1
        Host: localhost
        Authorization: Bearer %s
        Content-Type: multipart/form-data; boundary=b
        Content-Length: %d

        --b
        Content-Disposition: form-data; name="file"; filename="a.csv"

        """;
    socket
        .getOutputStream()
        .write(
            head.formatted(server.token(), length)
                .replace("\n", "\r\n")
                .getBytes(StandardCharsets.US_ASCII));
    return socket;
  }

  private long spooled() {
    try (Stream<Path> files = Files.list(server.dataDirectory().resolve("uploads"))) {
      return files.count();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void await(BooleanSupplier condition) {
    for (int tries = 0; tries < 600 && !condition.getAsBoolean(); tries++) {
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
    assertThat(condition.getAsBoolean()).isTrue();
  }
}
