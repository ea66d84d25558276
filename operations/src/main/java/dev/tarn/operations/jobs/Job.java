package dev.tarn.operations.jobs;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Maintenance that a person has asked for.
 *
 * @param owner as whom it runs on its schedule
 * @param schedule null if it runs only on demand
 * @param since when it was made or resumed; the schedule counts from then
 */
public record Job(
    UUID id,
    String owner,
    JobTasks tasks,
    @Nullable Schedule schedule,
    boolean paused,
    Instant since) {}
