package dev.tarn.sql.definition;

import dev.tarn.model.errors.ErrorClass;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Definition;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.catalogs.CatalogError;
import dev.tarn.operations.catalogs.Details;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.operations.catalogs.NameRules;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.SyntaxError;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** What temporary views and functions, which live in the session, have in common. */
final class Temporaries {
  private Temporaries() {}

  static void requireUnqualified(Tokens tokens, List<String> name) {
    if (name.size() > 1) {
      throw SyntaxError.PARSE_SYNTAX_ERROR.with(
          "A temporary object belongs to no schema, so %s%s must be a single name."
              .formatted(Names.quote(name), tokens.peek().position().suffix()));
    }
  }

  static Entry entry(
      StatementContext context, ObjectName name, Definition definition, Details details) {
    return details.applyTo(
        Entry.create(
            UUID.randomUUID(),
            null,
            NameRules.checked(name.name()),
            definition,
            Entries.now(context.operation())));
  }

  static void put(Map<String, Entry> session, Entry entry, IfExists ifExists) {
    if (ifExists == IfExists.REPLACE) {
      session.put(entry.name(), entry);
    } else if (session.putIfAbsent(entry.name(), entry) != null && ifExists == IfExists.FAIL) {
      ErrorClass error =
          entry.namespace() == Namespace.FUNCTION
              ? CatalogError.ROUTINE_ALREADY_EXISTS
              : DefinitionError.TEMP_TABLE_OR_VIEW_ALREADY_EXISTS;
      throw error.with(
          "The session already has a temporary object called " + Names.quote(entry.name()) + ".");
    }
  }

  /**
   * The text of what the reader passes over, which must stand without the statement's parameters.
   */
  static String body(Tokens tokens, Runnable reader) {
    int start = tokens.mark();
    reader.run();
    if (tokens.parameterCount() > 0) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "A view or function cannot have a ? in its definition.");
    }
    return tokens.textSince(start);
  }
}
