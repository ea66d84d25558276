package dev.tarn.operations.principals;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.AccessError;
import dev.tarn.operations.records.AttachmentKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The users and groups in a metastore or in one of its transactions. It checks no access: that is
 * the job of the operations that call it.
 */
public record Principals(MetastoreReader store, UUID metastoreId) {
  /** The group that every user is in. */
  public static final String EVERYONE = "account users";

  /** Attached to the metastore, under the principal's name. */
  public static final AttachmentKind<Principal> STORED =
      new AttachmentKind<>("principal", 1, Principal.class);

  private static final Map<String, Principal> BUILT_IN =
      Map.of(
          Access.ADMIN,
          new Principal(Access.ADMIN, Principal.Kind.USER, List.of(), Access.SYSTEM, 0),
          EVERYONE,
          new Principal(EVERYONE, Principal.Kind.GROUP, List.of(), Access.SYSTEM, 0));

  public static Principals of(Metastore metastore) {
    return new Principals(metastore, metastore.id());
  }

  /** Names ignore case. */
  public Optional<Principal> find(String name) {
    String folded = Names.fold(name);
    return STORED
        .get(store, metastoreId, folded)
        .or(() -> Optional.ofNullable(BUILT_IN.get(folded)));
  }

  public Optional<Principal> find(Principal.Kind kind, String name) {
    return find(name).filter(principal -> principal.kind() == kind);
  }

  public Principal require(String name) {
    return find(name).orElseThrow(() -> missing("user or group", name));
  }

  public Principal require(Principal.Kind kind, String name) {
    return find(kind, name).orElseThrow(() -> missing(Names.fold(kind.name()), name));
  }

  /** In order of name, the built-in ones too. */
  public List<Principal> all() {
    return Stream.concat(
            BUILT_IN.keySet().stream(),
            STORED.all(store, metastoreId).stream().map(Principal::name))
        .distinct()
        .sorted()
        .flatMap(name -> find(name).stream())
        .toList();
  }

  /**
   * The principal's own name, those of the groups that it is in at any depth, and {@link
   * #EVERYONE}. Empty if there is no such principal.
   */
  public Set<String> identities(String name) {
    Set<String> reached = new HashSet<>();
    Deque<String> due = new ArrayDeque<>(List.of(name));
    while (!due.isEmpty()) {
      find(due.pop())
          .filter(principal -> reached.add(principal.name()))
          .ifPresent(principal -> due.addAll(principal.groups()));
    }
    if (!reached.isEmpty()) {
      reached.add(EVERYONE);
    }
    return reached;
  }

  /** The groups that a principal is in, at any depth. */
  public Set<String> groupsOf(String name) {
    Set<String> groups = identities(name);
    groups.remove(Names.fold(name));
    return groups;
  }

  /** Whether this user is the one that the stamp names, and not the namesake of a dropped one. */
  public boolean did(String user, Stamp stamp) {
    return stamp.by().equals(user)
        && find(user).filter(found -> found.createdAt() <= stamp.at().toEpochMilli()).isPresent();
  }

  static boolean isBuiltIn(String name) {
    return BUILT_IN.containsKey(name);
  }

  private static TarnException missing(String noun, String name) {
    return AccessError.PRINCIPAL_DOES_NOT_EXIST.with(
        "The %s %s cannot be found.".formatted(noun, Names.quote(name)));
  }
}
