package dev.tarn.model.metastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.SchemaName;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * What every metastore must do. The store may hold other entries, and each test removes those that
 * it adds.
 */
public abstract class MetastoreContract {
  private static final Stamp NOW = new Stamp("ada", Instant.parse("2026-03-01T10:00:00.123Z"));
  private static final String LONG_TEXT = "é'\"\n".repeat(5_000);

  private final Deque<UUID> added = new ConcurrentLinkedDeque<>();

  protected abstract Metastore metastore();

  @AfterEach
  public void removeEntries() {
    change(store -> added.forEach(store::delete));
  }

  @Test
  public void keepsEveryKindOfEntryWhole() {
    UUID schema = newSchema();
    StructType columns =
        StructType.of(
            new Field("a b", new ArrayType(new DecimalType(30, 9), false))
                .withMetadata(Field.COMMENT, "odd"),
            new Field("n", Primitive.DAY_TIME_INTERVAL).withNullable(false),
            new Field("m", new MapType(Primitive.STRING, Primitive.VOID)));
    List<KeyConstraint> keys =
        List.of(
            new KeyConstraint("pk", List.of("b", "a"), null, true),
            new KeyConstraint(
                "fk", List.of("c"), new KeyConstraint.Reference(schema, List.of("d")), false));
    List<Entry> entries =
        Stream.of(
                entry(
                    schema, "t".repeat(255), new TableDefinition(Path.of("tables/1"), true, keys)),
                entry(schema, "e", new TableDefinition(Path.of("/a b/ü"), false, List.of())),
                entry(
                    schema, "v", new ViewDefinition(LONG_TEXT, SchemaName.DEFAULT, columns, true)),
                entry(
                    schema,
                    "v",
                    new FunctionDefinition(
                        columns, Primitive.INT, false, LONG_TEXT, SchemaName.DEFAULT)),
                entry(null, "l" + schema, new LocationDefinition(Path.of("/no/such folder"))))
            .map(entry -> entry.withComment(LONG_TEXT).withProperties(Map.of("k", LONG_TEXT)))
            .toList();
    change(store -> entries.forEach(store::put));

    for (Entry entry : entries) {
      assertThat(metastore().get(entry.id())).contains(entry);
      assertThat(metastore().find(entry.namespace(), entry.parent(), entry.name())).contains(entry);
      assertThat(metastore().all(entry.namespace())).contains(entry);
    }
  }

  @Test
  public void pagesGiveEachNameOnce() {
    UUID schema = newSchema();
    List<String> names = IntStream.range(100, 123).mapToObj(n -> "t" + n).toList();
    change(store -> names.forEach(name -> store.put(table(schema, name))));

    List<String> listed = new ArrayList<>();
    List<Entry> page = metastore().list(Namespace.RELATION, schema, "", 10);
    while (!page.isEmpty()) {
      assertThat(page).hasSizeLessThanOrEqualTo(10);
      page.forEach(entry -> listed.add(entry.name()));
      page = metastore().list(Namespace.RELATION, schema, listed.get(listed.size() - 1), 10);
    }
    assertThat(listed).isEqualTo(names);
    assertThat(metastore().list(Namespace.RELATION, schema)).hasSize(23);
    assertThat(metastore().list(Namespace.FUNCTION, schema)).isEmpty();
  }

  @Test
  public void droppedEntriesFreeTheirName() {
    UUID schema = newSchema();
    Entry first = table(schema, "t");
    Entry second = table(schema, "t");
    change(store -> store.put(first));
    change(
        store -> {
          store.put(first.dropped(NOW));
          store.put(second);
          assertThat(store.list(Namespace.RELATION, schema)).containsExactly(second);
        });
    change(store -> store.put(second.dropped(NOW)));

    assertThat(metastore().find(Namespace.RELATION, schema, "t")).isEmpty();
    assertThat(metastore().dropped()).contains(first.dropped(NOW), second.dropped(NOW));
    assertThat(metastore().all(Namespace.RELATION)).contains(first.dropped(NOW));

    Entry back = first.updated(NOW).movedTo(newSchema(), "u");
    added.addFirst(back.id());
    change(store -> store.put(back));
    assertThat(metastore().find(Namespace.RELATION, back.parent(), "u")).contains(back);
    change(store -> store.delete(second.id()));
    assertThat(metastore().get(second.id())).isEmpty();
  }

  @Test
  public void failedTransactionKeepsNothingAndThrowsTheSameError() {
    Entry table = table(newSchema(), "t");
    TarnException failure = GeneralError.INVALID_PARAMETER_VALUE.with("no");
    assertThatThrownBy(
            () ->
                change(
                    store -> {
                      store.put(table);
                      assertThat(store.get(table.id())).contains(table);
                      throw failure;
                    }))
        .isSameAs(failure);
    assertThat(metastore().get(table.id())).isEmpty();
  }

  @Test
  public void transactionsRunOneAtATime() throws Exception {
    UUID schema = newSchema();
    Callable<Boolean> claim =
        () ->
            metastore()
                .transact(
                    store -> {
                      boolean free = store.find(Namespace.RELATION, schema, "t").isEmpty();
                      if (free) {
                        store.put(table(schema, "t"));
                      }
                      return free;
                    });
    ExecutorService clients = Executors.newFixedThreadPool(8);
    List<Boolean> won = new ArrayList<>();
    try {
      for (Future<Boolean> outcome : clients.invokeAll(Collections.nCopies(8, claim))) {
        won.add(outcome.get());
      }
    } finally {
      clients.shutdown();
    }
    assertThat(won).containsOnlyOnce(true);
  }

  @Test
  public void listsTheNewestQueriesFirst() {
    QueryRecord.Work work = new QueryRecord.Work(1, 2, 1L << 40, 4);
    QueryRecord first =
        new QueryRecord(UUID.randomUUID(), LONG_TEXT, NOW, 5, QueryRecord.Status.FAILED, "x", work);
    QueryRecord second =
        new QueryRecord(UUID.randomUUID(), "b", NOW, 6, QueryRecord.Status.FINISHED, null, work);
    metastore().recordQuery(first);
    metastore().recordQuery(second);
    assertThat(metastore().newestQueries(2)).containsExactly(second, first);
    assertThat(metastore().newestQueries(1)).containsExactly(second);

    QueryRecord redacted =
        new QueryRecord(first.id(), "?", NOW, 5, QueryRecord.Status.FAILED, "", work);
    metastore().redact(query -> query.equals(first) ? redacted : query);
    assertThat(metastore().newestQueries(2)).containsExactly(second, redacted);
  }

  @Test
  public void attachmentsChangeWithTheirTransactionAndGoWithTheirEntry() {
    UUID schema = newSchema();
    String kind = "kind" + schema;
    Attachment first = new Attachment(schema, kind, "", LONG_TEXT);
    Attachment second = new Attachment(schema, kind, LONG_TEXT, "{}");
    Attachment replacement = new Attachment(schema, kind, "", "[]");
    change(store -> List.of(second, first).forEach(store::attach));
    assertThatThrownBy(
            () ->
                change(
                    store -> {
                      store.attach(replacement);
                      store.detach(schema, kind, second.key());
                      assertThat(store.attachments(kind)).containsExactly(replacement);
                      assertThat(metastore().attachments(schema, kind))
                          .containsExactly(first, second);
                      store.delete(schema);
                      throw GeneralError.INVALID_PARAMETER_VALUE.with("no");
                    }))
        .isInstanceOf(TarnException.class);
    change(store -> assertThat(store.attachmentsOf(schema)).containsExactly(first, second));
    change(store -> store.attach(replacement));
    assertThat(metastore().attachment(schema, kind, "")).contains(replacement);
    change(store -> store.detach(schema, kind, ""));
    assertThat(metastore().attachments(kind)).containsExactly(second);
    change(store -> store.delete(schema));
    assertThat(metastore().attachments(kind)).isEmpty();
  }

  @Test
  public void journalIsReadByTimeAndSubjectAndCanBeTrimmed() {
    Journal journal = metastore().journal();
    String kind = "kind" + UUID.randomUUID();
    List<UUID> subjects = List.of(UUID.randomUUID(), UUID.randomUUID());
    List<JournalRecord> records =
        IntStream.range(0, 6_000)
            .mapToObj(
                n ->
                    new JournalRecord(
                        kind, subjects.get(n % 2), NOW.at().plusMillis(n / 3_000), "" + n))
            .toList();
    journal.append(records.subList(0, 10));
    records.subList(10, 6_000).forEach(journal::appendLater);

    List<JournalRecord> read = new ArrayList<>();
    journal.scan(kind, null, NOW.at(), NOW.at().plusMillis(2), read::add);
    assertThat(read).isEqualTo(records);
    read.clear();
    journal.scan(kind, subjects.get(0), Instant.EPOCH, NOW.at().plusMillis(1), read::add);
    assertThat(read).hasSize(1_500).endsWith(records.get(2_998));
    assertThat(journal.newest(kind, subjects.get(0), 2))
        .containsExactly(records.get(5_998), records.get(5_996));

    journal.trim(kind, NOW.at().plusMillis(1), Integer.MAX_VALUE);
    assertThat(journal.newest(kind, null, 6_000)).hasSize(3_000);
    journal.trim(kind, Instant.EPOCH, 4);
    journal.forget(kind, subjects.get(0));
    assertThat(journal.newest(kind, null, 10))
        .containsExactly(records.get(5_999), records.get(5_997));
  }

  private void change(Consumer<MetastoreWriter> work) {
    metastore()
        .transact(
            store -> {
              work.accept(store);
              return true;
            });
  }

  private UUID newSchema() {
    Entry catalog = entry(null, "c" + UUID.randomUUID(), new CatalogDefinition());
    Entry schema = entry(catalog.id(), "s", new SchemaDefinition());
    change(store -> List.of(catalog, schema).forEach(store::put));
    return schema.id();
  }

  private Entry table(UUID schema, String name) {
    return entry(schema, name, new TableDefinition(Path.of("tables", name), true, List.of()));
  }

  private Entry entry(@Nullable UUID parent, String name, Definition definition) {
    Entry entry = Entry.create(UUID.randomUUID(), parent, name, definition, NOW);
    added.addFirst(entry.id());
    return entry;
  }
}
