package dev.tarn.cli;

import java.io.PrintStream;
import java.util.Locale;

/** How much of an upload is sent: one line redrawn on a terminal, else a line for each quarter. */
final class Progress {
  private static final long SMALL_BYTES = 1_000_000;

  private final long total;
  private final PrintStream out;
  private final boolean terminal;
  private long sent;
  private long shownStep;

  @SuppressWarnings("SystemConsoleNull")
  Progress(long total, PrintStream out) {
    this.total = total;
    this.out = out;
    terminal = System.console() != null;
  }

  synchronized void add(long bytes) {
    sent += bytes;
    long percent = sent * 100 / total;
    long step = percent / (total < SMALL_BYTES ? 100 : terminal ? 1 : 25);
    if (step > shownStep) {
      shownStep = step;
      out.printf(
          Locale.ROOT,
          "Uploading: %3d%% of %s%s",
          percent,
          total < SMALL_BYTES
              ? (total + 999) / 1000 + " KB"
              : String.format(Locale.ROOT, "%,.1f MB", total / 1e6),
          terminal && !isComplete() ? "\r" : System.lineSeparator());
    }
  }

  synchronized boolean isComplete() {
    return sent >= total;
  }
}
