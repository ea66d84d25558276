package dev.tarn.sql.pruning;

import dev.tarn.model.predicates.OrderKeeping;
import dev.tarn.model.predicates.Term;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import dev.tarn.storage.index.SoughtValues;
import dev.tarn.storage.index.TableIndex;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An indexed column, perhaps under casts that keep its values apart.
 *
 * @param type after the casts
 */
record IndexedTerm(TableIndex index, DataType type) {
  /** From here on, several integers become the same DOUBLE. */
  private static final double FIRST_SHARED_DOUBLE = 0x1p53;

  static Optional<IndexedTerm> of(TableIndex index, Term term) {
    if (!index.column().equals(term.column())) {
      return Optional.empty();
    }
    DataType type = index.type();
    for (OrderKeeping step : term.steps()) {
      if (!(step instanceof NumericCast cast) || !keepsValues(type, cast.result())) {
        return Optional.empty();
      }
      type = cast.result();
    }
    return Optional.of(new IndexedTerm(index, type));
  }

  /** What the column must hold for the term to equal one of the values; empty if not known. */
  Optional<SoughtValues> sought(List<Object> values) {
    if (!type.isFloating() || index.type().isFloating()) {
      return Optional.of(new SoughtValues(index.family(), values));
    }
    List<Object> exact = new ArrayList<>();
    for (Object value : values) {
      double number = (Double) value;
      if (Double.isNaN(number) || Math.abs(number) >= FIRST_SHARED_DOUBLE) {
        return Optional.empty();
      }
      exact.add(new BigDecimal(number));
    }
    return Optional.of(new SoughtValues(index.family(), exact));
  }

  private static boolean keepsValues(DataType from, DataType to) {
    if (to.isFloating() || from.isFloating()) {
      return to == Primitive.DOUBLE && (from.isFloating() || from.isIntegral());
    }
    return scale(to) >= scale(from);
  }

  private static int scale(DataType exact) {
    return exact instanceof DecimalType decimal ? decimal.scale() : 0;
  }
}
