package dev.tarn.storage.index;

import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;

/**
 * The part of a filter that one lookup reads: a split-block Bloom filter, as Parquet defines it.
 * Each value goes into three of its blocks. One block would need twice the room for one false
 * positive in a million.
 */
final class FilterPage {
  static final int BYTES = 1024;
  static final int VALUES = 256;

  private static final int BLOCKS_PER_VALUE = 3;

  /** 2^64 over the golden ratio; multiplying by it gives the hash for the next block. */
  private static final long SCATTER = 0x9E3779B97F4A7C15L;

  private final byte[] bits;
  private final BlockSplitBloomFilter blocks;

  FilterPage(byte[] bits) {
    this.bits = bits;
    blocks = new BlockSplitBloomFilter(bits);
  }

  /** The page that holds a hash. It rises with the hash, so sorted hashes read a page once. */
  static int number(long hash, int pages) {
    return (int) ((((hash >> Integer.SIZE) - Integer.MIN_VALUE) * pages) >>> Integer.SIZE);
  }

  void add(long hash) {
    long scattered = hash;
    for (int i = 0; i < BLOCKS_PER_VALUE; i++) {
      scattered *= SCATTER;
      blocks.insertHash(scattered);
    }
  }

  boolean mayHold(long hash) {
    long scattered = hash;
    for (int i = 0; i < BLOCKS_PER_VALUE; i++) {
      scattered *= SCATTER;
      if (!blocks.findHash(scattered)) {
        return false;
      }
    }
    return true;
  }

  byte[] bits() {
    return bits;
  }
}
