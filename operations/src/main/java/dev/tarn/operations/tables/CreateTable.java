package dev.tarn.operations.tables;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.CatalogError;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.operations.catalogs.NameRules;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.KeptGuards;
import dev.tarn.operations.locations.LocationAccess;
import dev.tarn.operations.tags.TrackedColumns;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.Transaction;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Creates, registers or replaces a table. A failure leaves nothing behind. */
public final class CreateTable {
  private CreateTable() {}

  public static TableHandle run(OperationContext context, TableTarget target, TableSpec spec) {
    return run(context, target, IfExists.FAIL, () -> spec).orElseThrow();
  }

  /**
   * @param spec asked only if there is something to do, and again for each attempt at a
   *     replacement, so that a query over the table itself sees every row that it replaces
   * @return empty if the table was there and is left as it is
   */
  public static Optional<TableHandle> run(
      OperationContext context, TableTarget target, IfExists ifExists, Supplier<TableSpec> spec) {
    ObjectName name = target.name();
    if (name != null) {
      Access.onObject(context, Privilege.CREATE, name);
      NameRules.checked(name.name());
    }
    Path location =
        target.location() == null
            ? null
            : LocationAccess.resolve(
                context,
                target.location(),
                name == null ? Privilege.WRITE_FILES : Privilege.CREATE_EXTERNAL_TABLE);
    if (!isTaken(context, name, location, ifExists)) {
      try {
        return Optional.of(new NewTable(context, name, location).create(ifExists, spec));
      } catch (TarnException failure) {
        boolean lostRace = failure.errorClass() == CatalogError.TABLE_OR_VIEW_ALREADY_EXISTS;
        if (!lostRace || ifExists == IfExists.FAIL) {
          throw failure;
        }
      }
    }
    if (ifExists == IfExists.SKIP) {
      return Optional.empty();
    }
    TableHandle table =
        name != null
            ? TableLookup.byName(context, name, Privilege.MANAGE)
            : TableLookup.byPath(context, String.valueOf(location), Privilege.MANAGE);
    if (location != null && !location.equals(table.location())) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "REPLACE cannot move %s to '%s'. Drop the table first."
              .formatted(table.displayName(), location));
    }
    KeptGuards.requireReplaceable(context, table);
    TrackedColumns.followingByName(context, table, () -> ReplaceTable.run(context, table, spec));
    return Optional.of(table);
  }

  private static boolean isTaken(
      OperationContext context,
      @Nullable ObjectName name,
      @Nullable Path location,
      IfExists ifExists) {
    if (name == null) {
      boolean taken = context.lakehouse().tables().open(Objects.requireNonNull(location)).exists();
      if (taken && ifExists == IfExists.FAIL) {
        throw CatalogError.TABLE_OR_VIEW_ALREADY_EXISTS.with(
            "There is already a Delta table at '%s'.".formatted(location));
      }
      return taken;
    }
    Metastore metastore = context.lakehouse().metastore();
    Optional<Entry> holder = Entries.find(metastore, Namespace.RELATION, name);
    if (holder.isPresent() && ifExists == IfExists.FAIL) {
      throw Entries.alreadyExists(metastore, holder.get());
    }
    return holder.isPresent();
  }

  /** Puts the keys and content of a checked spec into a transaction that has its metadata. */
  static CommitDescription fill(
      OperationContext context,
      Transaction transaction,
      TableSpec spec,
      String operation,
      boolean managed) {
    transaction.clusterBy(spec.clusteringKeys());
    TableMetadata metadata = spec.metadata();
    TableContent content = spec.content();
    CommitDescription description =
        CommitDescription.of(content == null ? operation : operation + " AS SELECT", context.user())
            .withParameter("isManaged", managed)
            .withParameter("partitionBy", LogJson.write(metadata.partitionColumns()))
            .withParameter(
                "clusterBy",
                LogJson.write(spec.clusteringKeys().stream().map(ColumnPath::toString).toList()))
            .withParameter("properties", LogJson.write(metadata.properties()));
    if (metadata.description() != null) {
      description = description.withParameter("description", metadata.description());
    }
    return content == null ? description : content.fill(transaction, description);
  }
}
