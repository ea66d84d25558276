package dev.tarn.sql.binding;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.DataType;
import dev.tarn.sql.algebra.ConstantOperator;
import dev.tarn.sql.algebra.Signature;
import dev.tarn.sql.functions.Expr;
import dev.tarn.sql.syntax.Window;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** An expression with its names resolved and Spark's conversions spelled out. */
sealed interface Resolved {
  DataType type();

  /**
   * A field of the rows that the expression is computed from.
   *
   * @param padded the length of a CHAR column, and otherwise 0
   */
  record Input(int index, DataType type, int padded) implements Resolved {
    Input(int index, DataType type) {
      this(index, type, 0);
    }
  }

  /** {@code size} counts the parts, each as often as aliases and SQL functions repeat it. */
  record Applied(SqlOperator operator, List<Resolved> operands, DataType type, int size)
      implements Resolved {
    private static final int MAX_SIZE = 100_000;

    Applied(SqlOperator operator, List<Resolved> operands, DataType type) {
      this(operator, operands, type, sizeOf(operands));
    }

    private static int sizeOf(List<Resolved> operands) {
      long size =
          1
              + operands.stream()
                  .mapToLong(operand -> operand instanceof Applied applied ? applied.size : 1)
                  .sum();
      if (size > MAX_SIZE) {
        throw tooLarge();
      }
      return (int) size;
    }
  }

  static TarnException tooLarge() {
    return GeneralError.LIMIT_EXCEEDED.with(
        "An expression is too large once its aliases and functions are spelled out; compute its parts in subqueries.");
  }

  /** A window function. Its frame's offsets, if any, are constants. */
  record Over(Applied function, List<Resolved> partition, List<Sorted> order, @Nullable Frame frame)
      implements Resolved {
    @Override
    public DataType type() {
      return function.type();
    }
  }

  record Sorted(Resolved key, boolean descending, boolean nullsFirst) {}

  record Frame(boolean rows, Edge lower, Edge upper) {}

  record Edge(Window.Direction direction, @Nullable Resolved offset) {}

  /** The value's SQL, if it is the same for every row. */
  default @Nullable Expr constant() {
    return this instanceof Applied applied
            && applied.operator() instanceof ConstantOperator constant
        ? constant.value()
        : null;
  }

  /** The value as an argument in a {@link Signature}. */
  default Expr shape() {
    Expr constant = constant();
    return constant != null ? constant : new Expr(type(), Signature.OPERAND);
  }

  /** This and all that is inside it; a window function is not itself an aggregate. */
  default Stream<Resolved> parts() {
    Stream<Resolved> inner = Stream.empty();
    if (this instanceof Applied applied) {
      inner = applied.operands().stream();
    } else if (this instanceof Over over) {
      inner =
          Stream.of(
                  over.function().operands().stream(),
                  over.partition().stream(),
                  over.order().stream().map(Sorted::key))
              .flatMap(Function.identity());
    }
    return Stream.concat(Stream.of(this), inner.flatMap(Resolved::parts));
  }

  default boolean hasAggregate() {
    return parts()
        .anyMatch(part -> part instanceof Applied applied && applied.operator().isAggregator());
  }

  default boolean hasWindow() {
    return parts().anyMatch(Over.class::isInstance);
  }

  default boolean hasInput() {
    return parts().anyMatch(Input.class::isInstance);
  }

  default boolean isVolatile() {
    return parts()
        .anyMatch(part -> part instanceof Applied applied && !applied.operator().isDeterministic());
  }

  /** The same value of a join's right side, over the joined rows. */
  default Resolved shifted(int offset) {
    if (this instanceof Input input) {
      return new Input(input.index() + offset, input.type(), input.padded());
    }
    Applied applied = (Applied) this;
    List<Resolved> operands =
        applied.operands().stream().map(operand -> operand.shifted(offset)).toList();
    return new Applied(applied.operator(), operands, applied.type());
  }
}
