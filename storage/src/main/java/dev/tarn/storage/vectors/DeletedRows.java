package dev.tarn.storage.vectors;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** An immutable set of row positions in one Parquet file, counted from 0. */
public final class DeletedRows {
  public static final DeletedRows NONE = new DeletedRows(new RoaringBitmap());

  private final RoaringBitmap bitmap;

  DeletedRows(RoaringBitmap bitmap) {
    this.bitmap = bitmap;
  }

  public static DeletedRows of(long... positions) {
    Builder builder = new Builder();
    Arrays.stream(positions).forEach(builder::add);
    return builder.build();
  }

  /** Collects positions in any order. */
  public static final class Builder {
    private final RoaringBitmap bitmap = new RoaringBitmap();

    public void add(long position) {
      if (position < 0 || position > Integer.MAX_VALUE) {
        throw tooManyRows();
      }
      bitmap.add((int) position);
    }

    public DeletedRows build() {
      return new DeletedRows(bitmap.clone());
    }
  }

  static TarnException tooManyRows() {
    return GeneralError.LIMIT_EXCEEDED.with(
        "A deletion vector can cover only the first 2,147,483,648 rows of a file.");
  }

  public long count() {
    return bitmap.getLongCardinality();
  }

  public boolean isEmpty() {
    return bitmap.isEmpty();
  }

  public boolean contains(long position) {
    return position <= Integer.MAX_VALUE && bitmap.contains((int) position);
  }

  public boolean intersects(DeletedRows other) {
    return RoaringBitmap.intersects(bitmap, other.bitmap);
  }

  public DeletedRows union(DeletedRows other) {
    return new DeletedRows(RoaringBitmap.or(bitmap, other.bitmap));
  }

  public DeletedRows minus(DeletedRows other) {
    return new DeletedRows(RoaringBitmap.andNot(bitmap, other.bitmap));
  }

  /** In rising order. */
  public LongStream positions() {
    return bitmap.stream().asLongStream();
  }

  public BitSet toBitSet() {
    BitSet bits = new BitSet();
    bitmap.stream().forEach(bits::set);
    return bits;
  }

  RoaringBitmap copyOfBitmap() {
    return bitmap.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DeletedRows that && bitmap.equals(that.bitmap);
  }

  @Override
  public int hashCode() {
    return bitmap.getCardinality();
  }

  @Override
  public String toString() {
    return bitmap.toString();
  }
}
