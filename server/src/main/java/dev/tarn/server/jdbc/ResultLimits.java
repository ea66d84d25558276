package dev.tarn.server.jdbc;

import java.time.Duration;

/**
 * What a client asks of one execution. Zero means no limit.
 *
 * @param timeout for the server's work on it; time that the client spends reading does not count
 */
record ResultLimits(long maxRows, long fetchSize, Duration timeout) {}
