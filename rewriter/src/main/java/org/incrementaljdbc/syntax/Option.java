package org.incrementaljdbc.syntax;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The options of a table and of its sources. */
public enum Option {
    TRACKING(Level.SOURCE, Shape.CHOICE, "compare", "watermark", "change_log"),
    WATERMARK(Level.SOURCE, Shape.SQL),
    LOOKBACK(Level.SOURCE, Shape.DISTANCE),
    DELETES(Level.SOURCE, Shape.CHOICE, "keep", "apply"),
    APPEND_ONLY(Level.SOURCE, Shape.CHOICE, "true", "false"),
    SOURCE_KEY(Level.SOURCE, Shape.NAMES),
    STRATEGY(
            Level.TABLE,
            Shape.CHOICE,
            "merge",
            "append",
            "delete+insert",
            "insert_overwrite",
            "microbatch",
            "history",
            "full"),
    UNIQUE_KEY(Level.TABLE, Shape.NAMES),
    LATEST_BY(Level.TABLE, Shape.NAME),
    MERGE_UPDATE_COLUMNS(Level.TABLE, Shape.NAMES),
    MERGE_EXCLUDE_COLUMNS(Level.TABLE, Shape.NAMES),
    INCREMENTAL_PREDICATES(Level.TABLE, Shape.CONDITIONS),
    CHECK_COLUMNS(Level.TABLE, Shape.NAMES),
    VALID_FROM(Level.TABLE, Shape.NAME),
    VALID_TO(Level.TABLE, Shape.NAME),
    PARTITION_BY(Level.TABLE, Shape.NAMES),
    EVENT_TIME(Level.TABLE, Shape.NAME),
    BATCH_SIZE(Level.TABLE, Shape.CHOICE, "hour", "day", "week", "month", "year"),
    BEGIN(Level.TABLE, Shape.TIME),
    CONCURRENT_BATCHES(Level.TABLE, Shape.COUNT),
    ON_SCHEMA_CHANGE(Level.TABLE, Shape.CHOICE, "fail", "ignore", "append_new_columns", "sync_all_columns"),
    FULL_REFRESH(Level.TABLE, Shape.CHOICE, "true", "false"),
    REFRESH_MODE(Level.TABLE, Shape.CHOICE, "auto", "incremental"),
    ADOPT(Level.TABLE, Shape.CHOICE, "true", "false"),
    TARGET_LAG(Level.TABLE, Shape.DURATION),
    OWNER(Level.TABLE, Shape.NAME);

    /** A source option may also stand at table level, as the default for every source. */
    enum Level {
        SOURCE,
        TABLE
    }

    enum Shape {
        CHOICE,
        NAME,
        NAMES,
        SQL,
        CONDITIONS,
        DISTANCE,
        DURATION,
        TIME,
        COUNT
    }

    final Level level;
    final Shape shape;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    final List<String> choices;

    Option(Level level, Shape shape, String... choices) {
        this.level = level;
        this.shape = shape;
        this.choices = List.of(choices);
    }

    /** Whether changing the option is a change of logic, after which old rows cannot stay. */
    public boolean shapesRows() {
        return switch (this) {
            case LOOKBACK,
                    INCREMENTAL_PREDICATES,
                    BATCH_SIZE,
                    CONCURRENT_BATCHES,
                    ON_SCHEMA_CHANGE,
                    FULL_REFRESH,
                    REFRESH_MODE,
                    ADOPT,
                    TARGET_LAG,
                    OWNER -> false;
            default -> true;
        };
    }

    public static Optional<Option> named(String name) {
        return Arrays.stream(values())
                .filter(option -> option.toString().equalsIgnoreCase(name))
                .findFirst();
    }

    public static Option nearest(String name) {
        return Spelling.nearest(name, List.of(values()));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
