package dev.tarn.policies.governance;

import dev.tarn.model.names.Names;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The function of a row filter or column mask, its arguments, and the people who are under it.
 *
 * @param function by id, so that another function of the same name cannot take its place
 * @param functionName its full name when it was chosen, for when it is gone
 * @param onColumn the alias of the masked columns; null for a row filter
 */
public record GuardCall(
    UUID function,
    String functionName,
    Audience audience,
    @Nullable String onColumn,
    List<Argument> using) {
  /** Either a column's alias, or the SQL of a literal. */
  public record Argument(@Nullable String alias, @Nullable String constant) {
    public static Argument ofAlias(String alias) {
      return new Argument(Names.fold(alias), null);
    }

    public static Argument ofConstant(String sql) {
      return new Argument(null, sql);
    }
  }

  public GuardCall {
    onColumn = onColumn == null ? null : Names.fold(onColumn);
    using = List.copyOf(using);
  }
}
