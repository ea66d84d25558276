package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BINARY;
import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.FLOAT;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.STRING;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Digests of bytes, and hashes of rows. */
final class HashFunctions {
  static final Routine.Group ROUTINES = new Routine.Group();
  private static final Expr SEED = Expr.of(LONG, 42L);
  private static final Map<DataType, Routine> STEPS = new HashMap<>();

  static {
    for (Primitive type : List.of(INT, LONG, FLOAT, DOUBLE, STRING, BINARY)) {
      STEPS.put(
          type,
          ROUTINES.add(
              "hash_" + type,
              List.of(type, LONG, BOOLEAN),
              LONG,
              a -> hashing(a.flag(2)).of(a.get(0), a.whole(1))));
    }
  }

  private static final Routine DECIMAL_STEP =
      ROUTINES.add(
          "hash_decimal",
          List.of(STRING, LONG, BOOLEAN, INT),
          LONG,
          a -> {
            BigInteger unscaled = new BigDecimal(a.text(0)).unscaledValue();
            return hashing(a.flag(2))
                .of(
                    a.integer(3) <= 18 ? (Object) unscaled.longValue() : unscaled.toByteArray(),
                    a.whole(1));
          });

  private HashFunctions() {}

  static void register(Registry table) {
    table.sql("md5", List.of(BINARY), STRING, "md5($0)");
    table.sql("sha1 sha", List.of(BINARY), STRING, "sha1($0)");
    Routine sha2 =
        table.routines.add(
            "sha2", List.of(BINARY, INT), STRING, a -> sha2(a.bytes(0), a.integer(1)));
    table.overload(
        "sha2", List.of(BINARY, INT), a -> sha2.unless("$1 IN (0, 256)", "sha256($0)", a));
    table.java(
        "crc32",
        List.of(BINARY),
        LONG,
        a -> {
          CRC32 checksum = new CRC32();
          checksum.update(a.bytes(0));
          return checksum.getValue();
        });
    table.add(
        "hash",
        1,
        Registry.MANY,
        call -> Sql.cast(INT, "$0", mixAll(call, call.arguments(), SEED)));
    table.add("xxhash64", 1, Registry.MANY, call -> mixAll(call, call.arguments(), SEED));
  }

  private static Hashing hashing(boolean wide) {
    return wide ? Hashing.XX : Hashing.MURMUR;
  }

  private static Expr mixAll(Call call, List<Expr> values, Expr seed) {
    Expr state = seed;
    for (Expr value : values) {
      // A NULL leaves the hash as it is.
      state =
          Sql.let(
              value,
              state,
              (bound, before) ->
                  Sql.plain(LONG, "coalesce($0, $1)", mix(call, bound, before), before));
    }
    return state;
  }

  private static Expr mix(Call call, Expr value, Expr seed) {
    DataType type = value.type();
    Expr wide = Expr.of(BOOLEAN, call.name().equals("xxhash64"));
    if (type instanceof MapType) {
      throw call.unsupported("maps, whose hash would depend on the order of their entries");
    }
    if (type instanceof StructType) {
      return mixAll(call, Sql.fields(value), seed);
    }
    if (type instanceof ArrayType) {
      return LambdaFunctions.fold(
          value, seed, (state, element) -> mixAll(call, List.of(element), state));
    }
    if (type instanceof DecimalType decimal) {
      return DECIMAL_STEP.call(call.cast(value, STRING), seed, wide, Expr.of(decimal.precision()));
    }
    Expr stored =
        switch ((Primitive) type) {
          case VOID, BOOLEAN, BYTE, SHORT -> call.cast(value, INT);
          case DATE -> call.invoke("unix_date", value);
          case TIMESTAMP, TIMESTAMP_NTZ -> Sql.plain(LONG, "epoch_us($0)", value);
          case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> Times.length(value);
          default -> value;
        };
    return Objects.requireNonNull(STEPS.get(stored.type())).call(stored, seed, wide);
  }

  private static @Nullable String sha2(byte[] bytes, int bits) {
    if (!List.of(0, 224, 256, 384, 512).contains(bits)) {
      return null;
    }
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-" + (bits == 0 ? 256 : bits)).digest(bytes));
    } catch (NoSuchAlgorithmException missing) {
      throw new IllegalStateException(missing);
    }
  }
}
