package dev.tarn.sql.definition;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.catalogs.EntryEdit;
import dev.tarn.operations.volumes.AlterVolume;
import dev.tarn.operations.volumes.CreateVolume;
import dev.tarn.operations.volumes.DropVolume;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import java.util.List;

/** CREATE, ALTER and DROP of volumes. */
final class VolumeStatements {
  private VolumeStatements() {}

  static Statement create(Tokens tokens, boolean external) {
    boolean ifNotExists = Clauses.ifNotExists(tokens);
    List<String> name = tokens.dottedName();
    if (external) {
      tokens.expect("LOCATION");
    }
    String url = external ? tokens.string() : null;
    String comment = Clauses.comment(tokens);
    return Commands.create(
        ifNotExists,
        context -> CreateVolume.run(context.operation(), context.objectName(name), url, comment));
  }

  static Statement alter(Tokens tokens) {
    List<String> name = tokens.dottedName();
    tokens.expect("RENAME", "TO");
    List<String> newName = tokens.dottedName();
    return Commands.of(
        context -> {
          ObjectName from = context.objectName(name);
          ObjectName to = StatementContext.objectName(newName, from.parent());
          if (!to.parent().equals(from.parent())) {
            throw GeneralError.UNSUPPORTED_FEATURE.with("A volume cannot move to another schema.");
          }
          AlterVolume.run(context.operation(), from, EntryEdit.rename(to.name()));
        });
  }

  static Statement drop(Tokens tokens) {
    boolean ifExists = Clauses.ifExists(tokens);
    List<String> name = tokens.dottedName();
    return Commands.drop(
        ifExists, context -> DropVolume.run(context.operation(), context.objectName(name)));
  }
}
