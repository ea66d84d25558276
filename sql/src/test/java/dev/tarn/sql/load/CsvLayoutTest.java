package dev.tarn.sql.load;

import static dev.tarn.sql.load.Reading.csv;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvLayoutTest {
  private static final String CLEAN = "zip,town,km\n01234,\"Ulm, Süd\",1.5\n99999,Bonn,\n";
  private static final String[] TABLE = {
    "zip string, town string, km double", "01234|Ulm, Süd|1.5", "99999|Bonn|null"
  };

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFF" + CLEAN,
        "zip,town,km\r\n01234,\"Ulm, Süd\",1.5\r\n99999,Bonn,",
        "zip,town,km\r01234,\"Ulm, Süd\",1.5\r99999,Bonn,\r",
        "zip,town,km\r\n01234,\"Ulm, Süd\",1.5\n99999,Bonn,\r\n",
        "zip;town;km\n01234;Ulm, Süd;1,5\n99999;Bonn;\n",
        "zip\ttown\tkm\n01234\tUlm, Süd\t1.5\n99999\tBonn\t\n",
        "zip|town|km\n01234|Ulm, Süd|1.5\n99999|Bonn|\n",
        "\"zip\";\"town\";\"km\"\n\"01234\";\"Ulm, Süd\";\"1.5\"\n\"99999\";\"Bonn\";\"\"\n",
        "zip , town, km\n01234, \"Ulm, Süd\", 1.5\n99999, Bonn , \n",
        "zip,town,km,\n01234,\"Ulm, Süd\",1.5,\n99999,Bonn,,\n",
        "zip,town,km\n\n01234,\"Ulm, Süd\",1.5\n   \n,,\n99999,Bonn,\n,,\n\n",
        "zip,town,km\n01234,\"Ulm, Süd\",1.5\n,,\n99999,Bonn,\n",
        "Towns\n" + CLEAN,
        "Towns,,\n,,\n" + CLEAN,
        "Towns, by distance\n\n" + CLEAN,
        "# Exported: 2024-01-07\n# By: me, again\n" + CLEAN,
        "sep=,\n" + CLEAN,
        "\n\n" + CLEAN
      })
  void readsAsTheCleanFile(String text) {
    csv(text).gives(TABLE);
  }

  @Test
  void takesOtherEncodingsByTheirMarkOrOption() throws IOException {
    new Reading().file("a.csv", CLEAN.getBytes(StandardCharsets.UTF_16)).gives(TABLE);
    Reading windows = new Reading().file("a.csv", CLEAN.getBytes(Charset.forName("windows-1252")));
    windows.fails("a.csv, line 2, column 2", "encoding =>");
    windows.with("encoding", "windows-1252").gives(TABLE);

    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(CLEAN.getBytes(StandardCharsets.UTF_8));
    }
    new Reading().file("a.CSV.gz", packed.toByteArray()).gives(TABLE);
  }

  @Test
  void keepsWhatIsQuoted() {
    csv("a,b\n\" x \",\"1\n\"\"2\"\"\"\n5\" disk,\\N\n")
        .gives("a string, b string", " x |1\n\"2\"", "5\" disk|\\N");
    csv("a,b\n x ,y\n").with("trim", "false").gives("a string, b string", " x |y");
    csv("a,b\n\"x\\\"y\",z\n").with("escape", "\\").gives("a string, b string", "x\"y|z");
    csv("a,b\n\"x,y\n").with("quote", "").gives("a string, b string", "\"x|y");
  }

  @Test
  void badRowNamesItsLineAndColumn() {
    String rows = "a,b\n1,\"two\nlines\"\n\n" + "2,x\n".repeat(300);
    csv(rows + "3\n4,y\n").fails("a.csv, line 305, column `b`", "1 fields");
    csv(rows + "3,y,z\n").fails("a.csv, line 305, column 3");
    csv(rows + "3,\"open\n4,y\n").fails("a.csv, line 305", "quoted value");
    csv(rows + "3,\"a\"b\n").fails("a.csv, line 305", "quoted value");
    csv(rows + "n/a,y\n").fails("a.csv, line 305, column `a`", "'n/a'", "nullValue");
    csv("a,b\n1,x\n")
        .file("b.csv", "Title\n\na,b\n\n1.5,y\n")
        .with("schemaHints", "a INT")
        .fails("b.csv, line 5, column `a`", "'1.5' is not a valid int");
    csv("a,b\n1,\"" + "x\n".repeat(1_100_000)).fails("line 2", "not closed");
  }

  @Test
  void badRowsDoNotMakeAnotherDelimiterWin() {
    csv("id,tags\n1,a|b\n2,c|d,e\n3,f|g,h\n4,i|j\n5,k|l\n").fails("line 3, column 3");
  }

  @Test
  void asksWhereTheTableIsUnclear() {
    csv("1,x\n2,y\n").fails("line 1", "header => false");
    csv("1,x\n2,y\n").with("header", "false").gives("_c0 bigint, _c1 string", "1|x", "2|y");
    csv("land,2024\nx,1\n").with("header", "true").gives("land string, 2024 bigint", "x|1");

    csv("tags\na|b\nc|d\n").fails("line 1", "skipRows => 0");
    csv("tags\na|b\nc|d\n").with("skipRows", "0").gives("tags string", "a|b", "c|d");

    Reading grouped = csv("Place,,Size\n" + CLEAN);
    grouped.fails("line 1", "skipRows => 1");
    grouped.with("skipRows", "1").gives(TABLE);

    Reading totalled = csv(CLEAN + "Total,,1.5\n");
    totalled.fails("line 4", "skipFooter => 1");
    totalled.with("skipFooter", "1").gives(TABLE);
    csv("a,b\nTotal,1\nx,2\n").gives("a string, b bigint", "Total|1", "x|2");

    csv("a,A\nx,y\n").fails("two columns are called `A`");
    csv("").fails("a.csv is empty");
  }

  @Test
  void keepsUnnamedColumnsThatHoldValues() {
    csv(",a\n0,x\n1,y\n").gives("_c0 bigint, a string", "0|x", "1|y");
    assertThat(csv("a,\n" + "x,\n".repeat(300) + "y,z\n").lines()).endsWith("y|z");
    csv("a\nx\n").gives("a string", "x");
    csv("a,b\n").gives("a string, b string");
  }

  @Test
  void filesMeetByColumnName() {
    assertThat(csv("a,b\n1,x\n").file("b.csv", "C;B;A\nz;y;2,5\n").file("c.csv", "").lines())
        .containsExactly("a double, b string, C string", "1.0|x|null", "2.5|y|z");
  }

  @Test
  void schemaGoesByNameOrElseByPosition() {
    csv("a,b\n1,x\n").with("schema", "b STRING, a INT").gives("b string, a int", "x|1");
    csv("a,b\n1,x\n").with("schema", "n INT, s STRING").gives("n int, s string", "1|x");
    csv("a,b\n1,x\n").with("schema", "b STRING, s STRING").fails("neither by name nor by position");
  }

  @Test
  void refusesOptionsThatItWouldNotObey() {
    csv(CLEAN).with("delimeter", ";").fails("Did you mean `delimiter`?");
    csv(CLEAN).with("schemaHints", "kn INT").fails("Did you mean `km`?");
    csv(CLEAN).with("header", "maybe").fails("header must be 'true' or 'false'");
    csv(CLEAN).with("mode", "PERMISSIVE").fails("mode must be 'FAILFAST'");
    csv(CLEAN).with("sep", ",").with("delimiter", ";").fails("set twice");
    csv(CLEAN).with("delimiter", "").fails("INVALID_OPTIONS");
    csv(CLEAN).with("format", "xlsx").fails("not one of csv, json and parquet");
    new Reading().file("a.dat", CLEAN).fails("Set the option format");
  }
}
