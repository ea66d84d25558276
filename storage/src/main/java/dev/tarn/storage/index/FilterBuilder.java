package dev.tarn.storage.index;

import java.util.List;
import java.util.stream.Stream;

/** Collects the values that one data file has in one column. */
public final class FilterBuilder {
  /** 128 MiB. A file with more values than fit gets more false positives instead. */
  private static final int MOST_PAGES = 1 << 17;

  private final ValueFamily family;
  private final List<FilterPage> pages;

  public FilterBuilder(ValueFamily family, long distinctValues) {
    this.family = family;
    pages =
        Stream.generate(() -> new FilterPage(new byte[FilterPage.BYTES]))
            .limit(Math.min(distinctValues / FilterPage.VALUES + 1, MOST_PAGES))
            .toList();
  }

  public void add(Object value) {
    long hash = family.hash(value);
    pages.get(FilterPage.number(hash, pages.size())).add(hash);
  }

  List<FilterPage> pages() {
    return pages;
  }
}
