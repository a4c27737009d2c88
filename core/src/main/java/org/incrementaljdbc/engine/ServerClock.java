package org.incrementaljdbc.engine;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The server's time without asking for it again. Clients whose clocks disagree then still agree on a table's age. */
public final class ServerClock {
    private ServerClock() {}

    /**
     * Our clock, moved by the least that would put the server's answer between the question and now.
     *
     * @param asked when the query was sent, by our clock
     */
    public static Clock from(Instant asked, long serverMicros) {
        Instant answered = Instant.now();
        Instant server = Instant.EPOCH.plus(serverMicros, ChronoUnit.MICROS);
        Instant nearest = server.isBefore(asked) ? asked : server.isAfter(answered) ? answered : server;
        return Clock.offset(Clock.systemUTC(), Duration.between(nearest, server));
    }
}
