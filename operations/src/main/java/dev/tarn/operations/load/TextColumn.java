package dev.tarn.operations.load;

import dev.tarn.model.types.Primitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column of text, and the spellings that none of its values has ruled out so far. */
final class TextColumn {
  private static final Pattern LEADING_ZERO = Pattern.compile("0\\d+");

  /** A column that has this many values of a type for each other one is meant to be of it. */
  static final int VALUES_FOR_EACH_STRAY = 3;

  private final String name;
  private final String cell;
  private final boolean declared;
  private final List<Spelling> candidates;
  private final List<Spelling> remaining;
  private final List<Spelling> proven = new ArrayList<>(List.of(Spelling.TEXT));
  private final List<String> examples = new ArrayList<>();

  /**
   * @param cell SQL for the text in a row
   * @param declared whether the user or the table fixed the type
   */
  TextColumn(String name, String cell, boolean declared, List<Spelling> candidates) {
    this.name = name;
    this.cell = cell;
    this.declared = declared;
    this.candidates = candidates;
    remaining = new ArrayList<>(candidates);
  }

  String name() {
    return name;
  }

  String cell() {
    return cell;
  }

  boolean isDeclared() {
    return declared;
  }

  void see(String example) {
    examples.add(example);
    remaining.removeIf(spelling -> !spelling.matches(example));
  }

  /** The spellings that decide the outcome, and have not been tried on every row. */
  List<Spelling> untried() {
    return contenders().stream().filter(spelling -> !proven.contains(spelling)).toList();
  }

  void tried(Spelling spelling, @Nullable String misfit) {
    if (misfit == null) {
      proven.add(spelling);
    } else {
      remaining.remove(spelling);
      see(misfit);
    }
  }

  /** The first spelling left, and then one that would give the same text another meaning. */
  List<Spelling> contenders() {
    if (remaining.isEmpty()) {
      return List.of();
    }
    Spelling first = remaining.get(0);
    return Stream.concat(Stream.of(first), remaining.stream().filter(first::rivals).limit(1))
        .toList();
  }

  /** The spellings of which a misfit would be a fault in the file, and not a sign of text. */
  List<Spelling> suspected() {
    if (remaining.isEmpty()) {
      return candidates;
    }
    if (!remaining.get(0).equals(Spelling.TEXT)
        || examples.stream().anyMatch(text -> LEADING_ZERO.matcher(text).matches())) {
      return List.of();
    }
    return candidates.stream()
        .filter(spelling -> spelling.sure() && spelling.type() != Primitive.STRING)
        .filter(
            spelling -> {
              long fits = examples.stream().filter(spelling::matches).count();
              // Too few examples say nothing either way.
              return examples.size() <= VALUES_FOR_EACH_STRAY
                  || fits >= VALUES_FOR_EACH_STRAY * (examples.size() - fits);
            })
        .toList();
  }

  /** The value seen that best shows why the column can be read in two ways. */
  Optional<String> tellingExample() {
    return examples.stream().max(Comparator.comparing(text -> text.replaceAll("\\d", "").length()));
  }
}
