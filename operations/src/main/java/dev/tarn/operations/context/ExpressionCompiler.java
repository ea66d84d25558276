package dev.tarn.operations.context;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.StructType;

/** Compiles the SQL text that tables store: CHECK constraints, defaults and generated columns. */
public interface ExpressionCompiler {
  /** For requests from outside SQL, which never write rows. */
  ExpressionCompiler NONE =
      new ExpressionCompiler() {
        @Override
        public String compile(String text, StructType columns, DataType type) {
          throw GeneralError.UNSUPPORTED_FEATURE.with("Only SQL statements can evaluate " + text);
        }

        @Override
        public Predicate predicate(String text, StructType columns) {
          return Predicate.UNKNOWN;
        }
      };

  /**
   * The executor's SQL for an expression, over columns called {@code c0}, {@code c1}, …, converted
   * to the type as a stored value is. It is safe as an operand without parentheses.
   */
  String compile(String text, StructType columns, DataType type);

  /** A condition in the form that file statistics can judge. */
  Predicate predicate(String text, StructType columns);
}
