package dev.tarn.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.system.Jdbc;
import dev.tarn.system.TarnServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadCommandIT {
  private final TarnServer server = TarnServer.shared();

  @Test
  void createsATableThenAppendsAndLoadsNothingOfABadUpload(@TempDir Path folder) throws Exception {
    Path one = Files.writeString(folder.resolve("the \"first\".csv"), "n,city\n1,Tromsø\n");
    Path two = Files.writeString(folder.resolve("two.csv"), "n,city\n2,Oslo\n3,Bodø\n");
    Path other = Files.writeString(folder.resolve("other.dat"), "n|city\n4|none\n");
    Path bad = Files.writeString(folder.resolve("bad.csv"), "n,city\n5,Bergen\nsix,Molde\n");
    try (Connection connection = server.connect()) {
      Jdbc.run(connection, "CREATE SCHEMA cli_load");
      CliRun created =
          CliRun.shared(
              "",
              "load",
              "--url",
              server.url() + "/main/cli_load",
              "t",
              one.toString(),
              two.toString());
      assertThat(created.succeeded().out())
          .contains("Loaded 3 rows from 2 files into the new table main.cli_load.t");
      assertThat(created.err()).contains("Uploading: 100%");

      CliRun.shared(
              "",
              "load",
              "cli_load.t",
              other.toString(),
              "--format",
              "csv",
              "-o",
              "delimiter=|",
              "-o",
              "nullValue=none")
          .succeeded();
      CliRun.shared("", "load", "cli_load.t", two.toString(), bad.toString())
          .failed("bad.csv", "six");
      CliRun.shared("", "load", "cli_load.t", two.toString(), "missing.csv")
          .failed("no file missing.csv");
      assertThat(Jdbc.rows(connection, "SELECT * FROM cli_load.t ORDER BY n"))
          .containsExactly("1|Tromsø", "2|Oslo", "3|Bodø", "4|NULL");
    }
  }
}
