package dev.tarn.sql.definition;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.operations.catalogs.EntryEdit;
import dev.tarn.operations.locations.AlterLocation;
import dev.tarn.operations.locations.CreateLocation;
import dev.tarn.operations.locations.DropLocation;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.Tokens;

/** CREATE, ALTER and DROP of external locations. */
final class LocationStatements {
  private LocationStatements() {}

  static Statement create(Tokens tokens) {
    boolean ifNotExists = Clauses.ifNotExists(tokens);
    String name = tokens.name();
    tokens.expect("URL");
    String url = tokens.string();
    if (tokens.at("WITH")) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "A folder of the server needs no storage credential; leave out WITH (…).");
    }
    String comment = Clauses.comment(tokens);
    return Commands.create(
        ifNotExists, context -> CreateLocation.run(context.operation(), name, url, comment));
  }

  static Statement alter(Tokens tokens) {
    tokens.expect("LOCATION");
    String name = tokens.name();
    tokens.expect("RENAME", "TO");
    EntryEdit rename = EntryEdit.rename(tokens.name());
    return Commands.of(context -> AlterLocation.run(context.operation(), name, rename));
  }

  static Statement drop(Tokens tokens) {
    tokens.expect("LOCATION");
    boolean ifExists = Clauses.ifExists(tokens);
    String name = tokens.name();
    boolean force = tokens.accept("FORCE");
    return Commands.drop(ifExists, context -> DropLocation.run(context.operation(), name, force));
  }
}
