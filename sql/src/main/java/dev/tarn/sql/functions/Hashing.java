package dev.tarn.sql.functions;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** The two hashes of Spark's rows, bit for bit. Each takes the hash so far as its seed. */
enum Hashing {
  /** 32-bit MurmurHash3, except that Spark mixes each trailing byte as a block of its own. */
  MURMUR {
    @Override
    long hash(ByteBuffer bytes, long seed) {
      int length = bytes.remaining();
      int state = (int) seed;
      while (bytes.hasRemaining()) {
        int block = bytes.remaining() >= Integer.BYTES ? bytes.getInt() : bytes.get();
        state ^= Integer.rotateLeft(block * 0xcc9e2d51, 15) * 0x1b873593;
        state = Integer.rotateLeft(state, 13) * 5 + 0xe6546b64;
      }
      state ^= length;
      state = (state ^ (state >>> 16)) * 0x85ebca6b;
      state = (state ^ (state >>> 13)) * 0xc2b2ae35;
      return state ^ (state >>> 16);
    }
  },

  /** XXH64. */
  XX {
    @Override
    long hash(ByteBuffer bytes, long seed) {
      int length = bytes.remaining();
      long state = (length >= STRIPE ? stripes(bytes, seed) : seed + PRIME_5) + length;
      while (bytes.remaining() >= Long.BYTES) {
        state = Long.rotateLeft(state ^ round(0, bytes.getLong()), 27) * PRIME_1 + PRIME_4;
      }
      if (bytes.remaining() >= Integer.BYTES) {
        state ^= Integer.toUnsignedLong(bytes.getInt()) * PRIME_1;
        state = Long.rotateLeft(state, 23) * PRIME_2 + PRIME_3;
      }
      while (bytes.hasRemaining()) {
        state = Long.rotateLeft(state ^ (Byte.toUnsignedLong(bytes.get()) * PRIME_5), 11) * PRIME_1;
      }
      state = (state ^ (state >>> 33)) * PRIME_2;
      state = (state ^ (state >>> 29)) * PRIME_3;
      return state ^ (state >>> 32);
    }
  };

  private static final int STRIPE = 32;
  private static final long PRIME_1 = 0x9E3779B185EBCA87L;
  private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
  private static final long PRIME_3 = 0x165667B19E3779F9L;
  private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
  private static final long PRIME_5 = 0x27D4EB2F165667C5L;

  abstract long hash(ByteBuffer bytes, long seed);

  /** Hashes an Integer, Long, Float, Double, String or byte array. */
  long of(Object value, long seed) {
    ByteBuffer bytes;
    if (value instanceof Integer number) {
      bytes = buffer(new byte[Integer.BYTES]).putInt(0, number);
    } else if (value instanceof Long number) {
      bytes = buffer(new byte[Long.BYTES]).putLong(0, number);
    } else if (value instanceof Float number) {
      return of(Float.floatToIntBits(number + 0.0f), seed);
    } else if (value instanceof Double number) {
      return of(Double.doubleToLongBits(number + 0.0), seed);
    } else {
      bytes =
          buffer(
              value instanceof String text
                  ? text.getBytes(StandardCharsets.UTF_8)
                  : (byte[]) value);
    }
    return hash(bytes, seed);
  }

  private static ByteBuffer buffer(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static long stripes(ByteBuffer bytes, long seed) {
    long[] lanes = {seed + PRIME_1 + PRIME_2, seed + PRIME_2, seed, seed - PRIME_1};
    while (bytes.remaining() >= STRIPE) {
      for (int i = 0; i < lanes.length; i++) {
        lanes[i] = round(lanes[i], bytes.getLong());
      }
    }
    long state =
        Long.rotateLeft(lanes[0], 1)
            + Long.rotateLeft(lanes[1], 7)
            + Long.rotateLeft(lanes[2], 12)
            + Long.rotateLeft(lanes[3], 18);
    for (long lane : lanes) {
      state = (state ^ round(0, lane)) * PRIME_1 + PRIME_4;
    }
    return state;
  }

  private static long round(long lane, long input) {
    return Long.rotateLeft(lane + input * PRIME_2, 31) * PRIME_1;
  }
}
