package dev.tarn.system.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.system.Contract;
import dev.tarn.system.Jdbc;
import dev.tarn.system.TarnServer;
import io.unitycatalog.client.ApiClient;
import io.unitycatalog.client.ApiException;
import io.unitycatalog.client.api.CatalogsApi;
import io.unitycatalog.client.api.ExternalLocationsApi;
import io.unitycatalog.client.api.FunctionsApi;
import io.unitycatalog.client.api.GrantsApi;
import io.unitycatalog.client.api.MetastoresApi;
import io.unitycatalog.client.api.SchemasApi;
import io.unitycatalog.client.api.TablesApi;
import io.unitycatalog.client.api.VolumesApi;
import io.unitycatalog.client.model.CatalogInfo;
import io.unitycatalog.client.model.ColumnInfo;
import io.unitycatalog.client.model.ColumnTypeName;
import io.unitycatalog.client.model.CreateCatalog;
import io.unitycatalog.client.model.CreateExternalLocation;
import io.unitycatalog.client.model.CreateFunction;
import io.unitycatalog.client.model.CreateFunctionRequest;
import io.unitycatalog.client.model.CreateSchema;
import io.unitycatalog.client.model.CreateTable;
import io.unitycatalog.client.model.CreateVolumeRequestContent;
import io.unitycatalog.client.model.DataSourceFormat;
import io.unitycatalog.client.model.ExternalLocationInfo;
import io.unitycatalog.client.model.FunctionInfo;
import io.unitycatalog.client.model.FunctionParameterInfo;
import io.unitycatalog.client.model.FunctionParameterInfos;
import io.unitycatalog.client.model.PermissionsChange;
import io.unitycatalog.client.model.PermissionsList;
import io.unitycatalog.client.model.Privilege;
import io.unitycatalog.client.model.PrivilegeAssignment;
import io.unitycatalog.client.model.SchemaInfo;
import io.unitycatalog.client.model.SecurableType;
import io.unitycatalog.client.model.TableInfo;
import io.unitycatalog.client.model.TableType;
import io.unitycatalog.client.model.UpdateCatalog;
import io.unitycatalog.client.model.UpdateExternalLocation;
import io.unitycatalog.client.model.UpdatePermissions;
import io.unitycatalog.client.model.UpdateSchema;
import io.unitycatalog.client.model.UpdateVolumeRequestContent;
import io.unitycatalog.client.model.VolumeInfo;
import io.unitycatalog.client.model.VolumeType;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Unity Catalog's own Java client against every core route. */
class UnityClientIT {
  private static final String CATALOG = "unity_client";
  private static final Set<String> CORE_TAGS =
      Set.of(
          "Catalogs",
          "Schemas",
          "Tables",
          "Volumes",
          "Functions",
          "External locations",
          "Permissions",
          "Metastore");
  private static final TarnServer SERVER = TarnServer.shared();
  private static final Set<String> CALLED = ConcurrentHashMap.newKeySet();
  private static final ApiClient ADMIN = client(SERVER.token());
  private static Connection sql;

  @BeforeAll
  static void createSchema() throws Exception {
    new CatalogsApi(ADMIN).createCatalog(new CreateCatalog().name(CATALOG));
    new SchemasApi(ADMIN).createSchema(new CreateSchema().catalogName(CATALOG).name("s"));
    sql = SERVER.connect();
    Jdbc.run(sql, "USE unity_client.s", "CREATE USER unity_user");
  }

  @AfterAll
  static void everyCoreRouteWasCalled() throws SQLException {
    sql.close();
    List<String> core = new ArrayList<>();
    for (JsonNode path : Contract.document().path("paths")) {
      path.valueStream()
          .filter(operation -> CORE_TAGS.contains(operation.path("tags").path(0).asText()))
          .forEach(operation -> core.add(operation.path("operationId").asText()));
    }
    // The client has no call for this one, which is Databricks'.
    core.remove("listTableSummaries");
    assertThat(core).hasSizeGreaterThan(30);
    assertThat(CALLED).containsAll(core);
  }

  @Test
  void catalogsAndSchemas() throws ApiException {
    CatalogsApi catalogs = new CatalogsApi(ADMIN);
    SchemasApi schemas = new SchemasApi(ADMIN);
    CatalogInfo made =
        catalogs.createCatalog(new CreateCatalog().name("unity_a").properties(Map.of("k", "v")));
    schemas.createSchema(new CreateSchema().catalogName("unity_a").name("x").comment("c"));

    catalogs.updateCatalog("unity_a", new UpdateCatalog().newName("unity_b"));
    SchemaInfo renamed = schemas.updateSchema("unity_b.x", new UpdateSchema().newName("y"));

    assertThat(catalogs.getCatalog("unity_b"))
        .extracting(CatalogInfo::getId, CatalogInfo::getProperties)
        .containsExactly(made.getId(), Map.of("k", "v"));
    assertThat(catalogs.listCatalogs(null, 1000).getCatalogs())
        .map(CatalogInfo::getName)
        .contains("main", "unity_b");
    assertThat(schemas.getSchema("unity_b.y")).isEqualTo(renamed);
    assertThat(schemas.listSchemas("unity_b", null, null).getSchemas()).contains(renamed);
    fails(400, "FAILED_PRECONDITION", () -> catalogs.deleteCatalog("unity_b", false));
    schemas.deleteSchema("unity_b.y", false);
    catalogs.deleteCatalog("unity_b", false);
    fails(404, "CATALOG_NOT_FOUND", () -> catalogs.getCatalog("unity_b"));
    assertThat(new MetastoresApi(ADMIN).summary().getMetastoreId()).hasSize(36);
    fails(401, "UNAUTHENTICATED", () -> new CatalogsApi(client("wrong")).getCatalog("main"));
  }

  @Test
  void externalLocationsHoldTablesAndVolumes() throws Exception {
    ExternalLocationsApi locations = new ExternalLocationsApi(ADMIN);
    TablesApi tables = new TablesApi(ADMIN);
    VolumesApi volumes = new VolumesApi(ADMIN);
    Path folder = TarnServer.newFolder();
    String url = "file://" + folder;
    locations.createExternalLocation(
        new CreateExternalLocation().name("unity_l").url(url + "/inner").credentialName("any"));
    fails(403, "PERMISSION_DENIED", () -> tables.createTable(table("e", url + "/e")));

    ExternalLocationInfo widened =
        locations.updateExternalLocation(
            "unity_l", new UpdateExternalLocation().url(url).owner("unity_user"));
    tables.createTable(table("e", url + "/e"));
    Jdbc.run(sql, "INSERT INTO e VALUES (5)");
    tables.deleteTable("unity_client.s.e");
    TableInfo registered = tables.createTable(table("e", url + "/e"));
    volumes.createVolume(
        volume("files").volumeType(VolumeType.EXTERNAL).storageLocation(url + "/v"));

    assertThat(locations.getExternalLocation("unity_l"))
        .isEqualTo(widened)
        .extracting(ExternalLocationInfo::getUrl, ExternalLocationInfo::getOwner)
        .containsExactly(url, "unity_user");
    assertThat(locations.listExternalLocations(1000, null).getExternalLocations())
        .contains(widened);
    assertThat(tables.getTable("unity_client.s.e", true, true)).isEqualTo(registered);
    assertThat(tables.listTables(CATALOG, "s", null, null).getTables()).contains(registered);
    assertThat(Jdbc.row(sql, "SELECT * FROM e")).isEqualTo("5");
    fails(400, "TABLE_ALREADY_EXISTS", () -> tables.createTable(table("e", url + "/other")));
    fails(400, "LOCATION_OVERLAP", () -> tables.createTable(table("f", url + "/v/f")));
    fails(
        400,
        "FAILED_PRECONDITION",
        () ->
            locations.updateExternalLocation(
                "unity_l", new UpdateExternalLocation().url(url + "/e")));
    fails(400, "FAILED_PRECONDITION", () -> locations.deleteExternalLocation("unity_l", false));
    locations.deleteExternalLocation("unity_l", true);
    fails(404, "NOT_FOUND", () -> locations.getExternalLocation("unity_l"));
    assertThat(folder.resolve("e/_delta_log")).isDirectory();
  }

  @Test
  void managedVolume() throws Exception {
    VolumesApi volumes = new VolumesApi(ADMIN);
    VolumeInfo made = volumes.createVolume(volume("drafts"));
    Files.writeString(Path.of(URI.create(made.getStorageLocation())).resolve("a.csv"), "n\n3\n");
    fails(409, "ALREADY_EXISTS", () -> volumes.createVolume(volume("DRAFTS")));

    VolumeInfo renamed =
        volumes.updateVolume(
            made.getFullName(), new UpdateVolumeRequestContent().newName("landing").comment("c"));

    assertThat(volumes.getVolume("unity_client.s.landing")).isEqualTo(renamed);
    assertThat(renamed.getVolumeId()).isEqualTo(made.getVolumeId());
    assertThat(volumes.listVolumes(CATALOG, "s", null, null).getVolumes()).contains(renamed);
    assertThat(Jdbc.row(sql, "SELECT n FROM read_files('/Volumes/unity_client/s/landing/a.csv')"))
        .isEqualTo("3");
    volumes.deleteVolume(renamed.getFullName());
    fails(404, "NOT_FOUND", () -> volumes.getVolume(renamed.getFullName()));
  }

  @Test
  void functionsAndViewsAreThoseOfSql() throws Exception {
    FunctionsApi functions = new FunctionsApi(ADMIN);
    FunctionInfo made = functions.createFunction(function("plus", "n + step"));
    Jdbc.run(sql, "CREATE FUNCTION upto(n INT) RETURNS TABLE RETURN SELECT n + 1 AS next");
    new TablesApi(ADMIN)
        .createTable(
            new CreateTable()
                .catalogName(CATALOG)
                .schemaName("s")
                .name("v")
                .tableType(TableType.VIEW)
                .viewDefinition("SELECT plus(1) AS a, plus(1, 2) AS b"));

    assertThat(Jdbc.row(sql, "SELECT * FROM v")).isEqualTo("11|3");
    assertThat(functions.getFunction("unity_client.s.plus")).isEqualTo(made);
    assertThat(made.getInputParams().getParameters().get(1).getParameterDefault()).isEqualTo("10");
    assertThat(made.getProperties()).isEqualTo("{\"k\":\"v\"}");
    assertThat(functions.listFunctions(CATALOG, "s", null, null).getFunctions())
        .map(FunctionInfo::getDataType)
        .containsExactly(ColumnTypeName.LONG, ColumnTypeName.TABLE_TYPE);
    fails(409, "ALREADY_EXISTS", () -> functions.createFunction(function("plus", "1")));
    fails(400, "UNRESOLVED_COLUMN", () -> functions.createFunction(function("f", "m")));
    fails(
        400, "PARSE_SYNTAX_ERROR", () -> functions.createFunction(function("f", "1; DROP VIEW v")));
    functions.deleteFunction("unity_client.s.plus");
    fails(404, "NOT_FOUND", () -> functions.getFunction("unity_client.s.plus"));
  }

  @Test
  void grantsTakeEffectAndASchemasCreatorSeesItListed() throws Exception {
    GrantsApi grants = new GrantsApi(ADMIN);
    String token = Jdbc.row(sql, "CREATE TOKEN FOR unity_user").split("\\|")[0];
    SchemasApi theirs = new SchemasApi(client(token));
    CreateSchema own = new CreateSchema().catalogName(CATALOG).name("own");
    List<Privilege> rights = List.of(Privilege.USE_CATALOG, Privilege.CREATE_SCHEMA);
    fails(403, "PERMISSION_DENIED", () -> theirs.createSchema(own));

    PermissionsList granted =
        grants.update(SecurableType.CATALOG, CATALOG, change(rights, List.of()));
    theirs.createSchema(own);

    assertThat(granted.getPrivilegeAssignments())
        .containsExactly(new PrivilegeAssignment().principal("unity_user").privileges(rights));
    assertThat(grants.get(SecurableType.CATALOG, CATALOG, "unity_user")).isEqualTo(granted);
    assertThat(theirs.listSchemas(CATALOG, null, null).getSchemas())
        .map(SchemaInfo::getName)
        .contains("own")
        .doesNotContain("s");
    fails(
        403,
        "PERMISSION_DENIED",
        () ->
            new GrantsApi(client(token))
                .update(
                    SecurableType.CATALOG, CATALOG, change(List.of(Privilege.SELECT), List.of())));
    grants.update(SecurableType.CATALOG, CATALOG, change(List.of(), rights));
    assertThat(grants.get(SecurableType.CATALOG, CATALOG, null).getPrivilegeAssignments())
        .isEmpty();
    fails(403, "PERMISSION_DENIED", () -> theirs.createSchema(own.name("other")));
  }

  private static UpdatePermissions change(List<Privilege> add, List<Privilege> remove) {
    return new UpdatePermissions()
        .addChangesItem(new PermissionsChange().principal("unity_user").add(add).remove(remove));
  }

  private static CreateTable table(String name, String url) {
    return new CreateTable()
        .catalogName(CATALOG)
        .schemaName("s")
        .name(name)
        .tableType(TableType.EXTERNAL)
        .dataSourceFormat(DataSourceFormat.DELTA)
        .storageLocation(url)
        .addColumnsItem(
            new ColumnInfo()
                .name("n")
                .typeText("INTEGER")
                .typeName(ColumnTypeName.INT)
                .position(0));
  }

  private static CreateVolumeRequestContent volume(String name) {
    return new CreateVolumeRequestContent()
        .catalogName(CATALOG)
        .schemaName("s")
        .name(name)
        .volumeType(VolumeType.MANAGED);
  }

  private static CreateFunctionRequest function(String name, String body) {
    FunctionParameterInfos parameters =
        new FunctionParameterInfos()
            .addParametersItem(
                new FunctionParameterInfo()
                    .name("step")
                    .typeText("int")
                    .position(1)
                    .parameterDefault("10"))
            .addParametersItem(new FunctionParameterInfo().name("n").typeText("int").position(0));
    return new CreateFunctionRequest()
        .functionInfo(
            new CreateFunction()
                .catalogName(CATALOG)
                .schemaName("s")
                .name(name)
                .inputParams(parameters)
                .dataType(ColumnTypeName.LONG)
                .fullDataType("BIGINT")
                .routineBody(CreateFunction.RoutineBodyEnum.SQL)
                .routineDefinition(body)
                .isDeterministic(true)
                .properties("{\"k\":\"v\"}"));
  }

  private static void fails(int status, String text, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            ApiException.class,
            failure -> {
              assertThat(failure.getResponseBody()).contains(text);
              assertThat(failure.getCode()).isEqualTo(status);
            });
  }

  private static ApiClient client(String token) {
    return new ApiClient()
        .setScheme("http")
        .setHost("127.0.0.1")
        .setPort(SERVER.port())
        .setRequestInterceptor(
            builder -> note(builder.header("Authorization", "Bearer " + token).build()));
  }

  /** The client hides replies and forgives unknown members, so each read is also made plainly. */
  private static void note(HttpRequest request) {
    String path = request.uri().getRawPath();
    CALLED.add(Contract.operation(request.method(), path).path("operationId").asText());
    if (request.method().equals("GET")) {
      SERVER.rest().get(path + "?" + Objects.requireNonNullElse(request.uri().getRawQuery(), ""));
    }
  }
}
