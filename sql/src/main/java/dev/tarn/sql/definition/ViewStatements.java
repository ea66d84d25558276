package dev.tarn.sql.definition;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.catalogs.Details;
import dev.tarn.operations.catalogs.EntryEdit;
import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.operations.catalogs.NameRules;
import dev.tarn.operations.tables.ColumnRules;
import dev.tarn.operations.tables.RenameRelation;
import dev.tarn.operations.tables.TableSpec;
import dev.tarn.operations.views.AlterView;
import dev.tarn.operations.views.CreateView;
import dev.tarn.operations.views.DropView;
import dev.tarn.operations.views.Views;
import dev.tarn.sql.binding.DefinitionBinder;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.QueryParser;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** CREATE, ALTER and DROP of views. */
final class ViewStatements {
  private ViewStatements() {}

  static Statement create(Tokens tokens, boolean replace, boolean temporary) {
    IfExists ifExists = Clauses.whenTaken(tokens, replace);
    RelationName written = RelationName.read(tokens);
    if (temporary) {
      Temporaries.requireUnqualified(tokens, written.parts());
    }
    List<Field> listed =
        tokens.at("(") ? tokens.enclosedList(() -> listedColumn(tokens)) : List.of();
    Details details = Clauses.details(tokens, "TBLPROPERTIES");
    String text = query(tokens);
    return Commands.of(
        context -> {
          ObjectName name = written.inCatalog(context);
          if (!temporary
              && ifExists == IfExists.SKIP
              && Browse.findRelation(context.operation(), name).isPresent()) {
            return;
          }
          ViewDefinition view = define(context, name, temporary, text, listed);
          if (temporary) {
            Temporaries.put(
                context.session().temporaryViews(),
                Temporaries.entry(context, name, view, details),
                ifExists);
          } else {
            CreateView.run(context.operation(), name, view, details, ifExists);
          }
        });
  }

  static Statement alter(Tokens tokens) {
    RelationName name = RelationName.read(tokens);
    if (tokens.accept("RENAME", "TO")) {
      RelationName newName = RelationName.read(tokens);
      return Commands.of(
          context -> {
            requireView(context, name);
            rename(context, name, newName);
          });
    }
    if (tokens.at("AS")) {
      String text = query(tokens);
      return Commands.of(
          context -> {
            requireView(context, name);
            boolean temporary = name.temporaryView(context).isPresent();
            ViewDefinition view =
                define(context, name.inCatalog(context), temporary, text, List.of());
            edit(context, name, entry -> entry.withDefinition(view));
          });
    }
    EntryEdit edit = Clauses.propertyEdit(tokens, "TBLPROPERTIES");
    return Commands.of(context -> edit(context, name, edit));
  }

  static Statement drop(Tokens tokens) {
    boolean ifExists = Clauses.ifExists(tokens);
    RelationName name = RelationName.read(tokens);
    return Commands.drop(
        ifExists,
        context -> {
          if (!dropTemporary(context, name)) {
            DropView.run(context.operation(), name.inCatalog(context));
          }
        });
  }

  static boolean dropTemporary(StatementContext context, RelationName name) {
    return name.temporaryView(context)
        .map(view -> context.session().temporaryViews().remove(view.name()))
        .isPresent();
  }

  /** Renames a view, a temporary view or a table. */
  static void rename(StatementContext context, RelationName name, RelationName newName) {
    Entry temporary = name.temporaryView(context).orElse(null);
    if (temporary == null) {
      RenameRelation.run(context.operation(), name.inCatalog(context), newName.inCatalog(context));
      return;
    }
    Map<String, Entry> views = context.session().temporaryViews();
    Temporaries.put(
        views,
        temporary.movedTo(null, NameRules.checked(String.join(".", newName.parts()))),
        IfExists.FAIL);
    views.remove(temporary.name());
  }

  static void edit(StatementContext context, RelationName name, EntryEdit edit) {
    name.temporaryView(context)
        .ifPresentOrElse(
            view -> context.session().temporaryViews().put(view.name(), edit.applyTo(view)),
            () -> AlterView.run(context.operation(), name.inCatalog(context), edit));
  }

  private static void requireView(StatementContext context, RelationName name) {
    if (name.temporaryView(context).isEmpty()) {
      ObjectName full = name.inCatalog(context);
      Views.definition(full, Browse.relation(context.operation(), full));
    }
  }

  private static String query(Tokens tokens) {
    tokens.expect("AS");
    return Temporaries.body(tokens, () -> QueryParser.query(tokens));
  }

  private static Field listedColumn(Tokens tokens) {
    return new Field(tokens.name(), Primitive.VOID)
        .withMetadata(Field.COMMENT, Clauses.comment(tokens));
  }

  static ViewDefinition define(
      StatementContext context,
      ObjectName name,
      boolean temporary,
      String text,
      List<Field> listed) {
    StructType columns = new DefinitionBinder(context, name, temporary).view(text);
    if (!listed.isEmpty() && listed.size() != columns.size()) {
      throw DefinitionError.CREATE_VIEW_COLUMN_ARITY_MISMATCH.with(
          "The view lists %d columns, but its query gives %d."
              .formatted(listed.size(), columns.size()));
    }
    StructType named =
        listed.isEmpty()
            ? columns
            : new StructType(
                IntStream.range(0, listed.size())
                    .mapToObj(i -> listed.get(i).withType(columns.field(i).type()))
                    .toList());
    ColumnRules.checkNames(named);
    return new ViewDefinition(
        text,
        context.session().schema(),
        TableSpec.forRows(named).metadata().schema(),
        !listed.isEmpty());
  }
}
