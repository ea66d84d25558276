package dev.tarn.server.catalog;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.operations.catalogs.Details;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.server.signin.SignedInUser;
import jakarta.enterprise.context.RequestScoped;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the Unity Catalog routes share. */
@RequestScoped
class CatalogApi {
  static final String ROOT = "/api/2.1/unity-catalog";

  private final Lakehouse lakehouse;
  private final SignedInUser user;

  CatalogApi(Lakehouse lakehouse, SignedInUser user) {
    this.lakehouse = lakehouse;
    this.user = user;
  }

  /** Runs operations as the signed-in user. */
  <T> T call(Function<OperationContext, T> work) {
    try (OperationContext context = lakehouse.begin(user.name())) {
      return work.apply(context);
    }
  }

  /** Runs operations whose reply is an empty object. */
  Map<String, Object> run(Consumer<OperationContext> work) {
    return call(
        context -> {
          work.accept(context);
          return Map.of();
        });
  }

  static <T> T required(String name, @Nullable T value) {
    if (value == null) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with("The request lacks " + name + ".");
    }
    return value;
  }

  static boolean flag(String name, @Nullable String value) {
    if (value != null && !value.matches("(?i)true|false")) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "%s must be true or false, not '%s'.".formatted(name, value));
    }
    return Boolean.parseBoolean(value);
  }

  /** Splits a full name that must have the given form, such as {@code catalog.schema}. */
  static List<String> parts(String fullName, String form) {
    List<String> parts = List.of(fullName.split("\\.", -1));
    if (parts.size() != form.split("\\.", -1).length || parts.contains("")) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "'%s' is not a name of the form %s.".formatted(fullName, form));
    }
    return parts;
  }

  static Details details(@Nullable String comment, @Nullable Map<String, String> properties) {
    Map<String, String> given = properties == null ? Map.of() : properties;
    given.forEach((key, value) -> required("a value for the property '" + key + "'", value));
    return new Details(comment, given);
  }

  static void refuseStorageRoot(@Nullable String storageRoot) {
    if (storageRoot != null && !storageRoot.isEmpty()) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "storage_root is not supported: managed tables live in the server's data directory.");
    }
  }
}
