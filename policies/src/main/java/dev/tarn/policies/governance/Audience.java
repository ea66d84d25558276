package dev.tarn.policies.governance;

import dev.tarn.model.names.Names;
import java.util.List;
import java.util.Set;

/** The users and groups of a policy's TO and EXCEPT. */
public record Audience(List<String> to, List<String> except) {
  private static final String ACCOUNT_USERS = "account users";

  public static final Audience EVERYONE = new Audience(List.of(ACCOUNT_USERS), List.of());

  public Audience {
    to = to.stream().map(Names::fold).toList();
    except = except.stream().map(Names::fold).toList();
  }

  /** {@code names} are a user's own, and those of all the user's groups. */
  public boolean includes(Set<String> names) {
    return namesAny(to, names) && !namesAny(except, names);
  }

  private static boolean namesAny(List<String> principals, Set<String> names) {
    return principals.contains(ACCOUNT_USERS) || principals.stream().anyMatch(names::contains);
  }
}
