package org.incrementaljdbc.state;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's latest runs. It is stored among the state's facts, so keeping it costs a refresh no statement.
 *
 * @param success when the last refresh that succeeded began, which is how old the rows are; null if that is not known
 * @param error why the last refresh failed, if it did
 * @param entries the newest first
 * @param checksum of the table's rows as the last run left them, if it took one
 * @param versions of what the last run read and wrote, if they show whether the next has anything to do. Any other change of the state drops them
 */
public record History(
        @Nullable Instant success,
        @Nullable String error,
        List<Entry> entries,
        @Nullable String checksum,
        @Nullable String versions) {
    public static final History NONE = new History(null, null, List.of(), null, null);
    public static final String FAILED = "failed";

    private static final int MOST_ENTRIES = 30;
    private static final int LONGEST_NOTE = 500;

    /**
     * One run.
     *
     * @param note the reason, or the error if the mode is {@link #FAILED}
     */
    public record Entry(
            Instant started,
            long millis,
            String mode,
            long inserted,
            long updated,
            long deleted,
            @Nullable String note) {
        private static final Pattern TEXT =
                Pattern.compile("(?s)(\\d{1,15}) (\\d{1,15}) (\\w+) (\\d{1,18}) (\\d{1,18}) (\\d{1,18})(?: (.*))?");

        public Entry {
            note = note == null ? null : storable(note);
        }

        public boolean failed() {
            return mode.equals(FAILED);
        }

        String text() {
            return started.toEpochMilli() + " " + millis + " " + mode + " " + inserted + " " + updated + " " + deleted
                    + (note == null ? "" : " " + note);
        }

        /** A damaged entry is no reason to stop refreshing, so it is dropped. */
        static Optional<Entry> parse(String text) {
            return Optional.of(TEXT.matcher(text))
                    .filter(Matcher::matches)
                    .map(parts -> new Entry(
                            Instant.ofEpochMilli(Long.parseLong(parts.group(1))),
                            Long.parseLong(parts.group(2)),
                            parts.group(3),
                            Long.parseLong(parts.group(4)),
                            Long.parseLong(parts.group(5)),
                            Long.parseLong(parts.group(6)),
                            parts.group(7)));
        }

        /** An error may quote a long value, or one with a NUL, which PostgreSQL cannot store. */
        private static String storable(String note) {
            String text = note.replace('\0', ' ');
            return text.codePointCount(0, text.length()) <= LONGEST_NOTE
                    ? text
                    : text.substring(0, text.offsetByCodePoints(0, LONGEST_NOTE - 1)) + "…";
        }
    }

    /** After a run that says nothing of how fresh the table is, such as a backfill. */
    public History with(Entry entry) {
        return new History(
                success,
                error,
                Stream.concat(Stream.of(entry), entries.stream())
                        .limit(MOST_ENTRIES)
                        .toList(),
                checksum,
                null);
    }

    public History leaving(@Nullable String checksum) {
        return new History(success, error, entries, checksum, versions);
    }

    public History at(@Nullable String versions) {
        return new History(success, error, entries, checksum, versions);
    }

    /** After a refresh, which made the rows as fresh as {@code asOf} unless it failed. */
    public History refreshed(Entry entry, Instant asOf) {
        return (entry.failed()
                        ? new History(success, entry.note(), entries, checksum, null)
                        : new History(asOf, null, entries, checksum, null))
                .with(entry);
    }

    public boolean wroteNothingLast() {
        return entries.stream().limit(1).anyMatch(last -> last.inserted() + last.updated() + last.deleted() == 0);
    }
}
