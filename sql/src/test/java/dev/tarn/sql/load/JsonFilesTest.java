package dev.tarn.sql.load;

import static dev.tarn.sql.load.Reading.json;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFilesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"a\":1,\"z\":\"007\"}\n{\"z\":\"2024-01-02\"}\n",
        "\uFEFF{\"a\":1,\"z\":\"007\"}\r\n\r\n{\"z\":\"2024-01-02\",\"a\":null}",
        "[\n {\"a\": 1, \"z\": \"007\"},\n {\"z\": \"2024-01-02\"}\n]",
        "{\n\"a\":1,\n\"z\":\"007\"\n}\n{\n\"z\":\"2024-01-02\"\n}"
      })
  void readsLinesArraysAndIndentedObjects(String text) {
    json(text).gives("a bigint, z string", "1|007", "null|2024-01-02");
  }

  @Test
  void infersNestedAndMixedValues() {
    json("""
            {"s":{"x/y":[1,2],"B":true},"n":1,"big":123456789012345678901234567890,"any":1,"e":{}}
            {"s":null,"n":1.5,"any":{"k":"v"},"l":[{"p":"q"},null]}
            """)
        .gives(
            "s struct<`x/y`:array<bigint>,B:boolean>, n double, big decimal(38,0), any string,"
                + " e string, l array<struct<p:string>>",
            "[[1, 2], true]|1.0|123456789012345678901234567890|1|{}|null",
            "null|1.5|null|{\"k\":\"v\"}|null|[[q], null]");
  }

  @Test
  void numbersMayBeQuotedButNotWords() {
    json("{\"n\":1}{\"n\":\"2.5\"}").gives("n double", "1.0", "2.5");
    json("{\"n\":1}{\"n\":\"007\"}").gives("n string", "1", "007");
    json("{\"n\":1}\n".repeat(5) + "{\"n\":\"n/a\"}").fails("line 6, column `n`", "schemaHints");
    json("{\"n\":1}{\"n\":\"n/a\"}").with("nullValue", "n/a").gives("n bigint", "1", "null");
  }

  @Test
  void readsDeclaredTypes() {
    json("{\"d\":\"31/01/2024\",\"m\":{\"a\":1,\"b\":null},\"x\":\"1.10\",\"skipped\":1}")
        .with("schema", "D DATE, m MAP<STRING,INT>, x DECIMAL(20,2), absent INT")
        .gives(
            "D date, m map<string,int>, x decimal(20,2), absent int",
            "2024-01-31|{a=1, b=null}|1.10|null");
  }

  @Test
  void badRecordNamesItsLine() {
    json("{\"a\":1}\n\n{\"a\":}\n").fails("a.json, line 3, column");
    json("{\"a\":1}\n\n{\"a\":\n{\"a\":3}\n").fails("a.json, line 3");
    json("{\"a\":1}\n\n7\n").fails("a.json, line 3", "must be a JSON object");
    json("{\"a\":1}\n\n{\"a\":1.5}\n").with("schemaHints", "a INT").fails("line 3, column `a`");
    json("[{\"a\":[1]},\n{\"a\":[\"x\"]}]")
        .with("schemaHints", "a ARRAY<INT>")
        .fails("line 2, column `a`");
    json("{\"a\":{\"x\":1,\"lost\":2}}")
        .with("schemaHints", "a STRUCT<x:INT>")
        .gives("a struct<x:int,lost:bigint>", "[1, 2]");
    json("{\"a\":12345678901234567.89}").with("schemaHints", "a DECIMAL(20,2)").fails("line 1");
    json("{\"a\":1,\"A\":2}").fails("differ only in case");
    json("").fails("holds no object");
  }
}
