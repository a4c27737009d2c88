package org.incrementaljdbc.engine.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.jspecify.annotations.Nullable;

/** Changes the session's variables, database and isolation, none of which a transaction restores, and puts the caller's back. */
public final class Variables {
    static final String READ_COMMITTED = "READ COMMITTED";
    public static final String NO_LIMIT = "18446744073709551615";

    private static final String FULL_GROUP_BY = "ONLY_FULL_GROUP_BY";

    private final Session session;
    private final Caller caller;
    private final Map<String, String> current;
    private @Nullable String database;
    private String isolation;
    private boolean strictGroups;

    Variables(Session session, Caller caller) {
        this.session = session.unstoppable();
        this.caller = caller;
        current = new TreeMap<>(caller.variables());
        database = caller.database();
        isolation = caller.isolation();
    }

    /** Names that this server lacks are passed over. */
    void set(Map<String, String> wanted) {
        Map<String, String> changes = new TreeMap<>(wanted);
        changes.entrySet()
                .removeIf(change ->
                        current.getOrDefault(change.getKey(), change.getValue()).equals(change.getValue()));
        if (!changes.isEmpty()) {
            session.execute(changes.entrySet().stream()
                    .map(change -> change.getKey() + " = "
                            + (change.getValue().matches("\\d+")
                                    ? change.getValue()
                                    : LexicalRules.MYSQL.literal(change.getValue())))
                    .collect(joining(", ", "SET SESSION ", "")));
            current.putAll(changes);
        }
    }

    <T> T during(String name, String value, Supplier<T> work) {
        String before = get(name);
        set(Map.of(name, value));
        try {
            return work.get();
        } finally {
            set(Map.of(name, before));
        }
    }

    /** A column that is made from a query may be given a zero date for its default, which the same server then rejects. */
    <T> T makingColumns(Supplier<T> work) {
        return during(Caller.SQL_MODE, without(get(Caller.SQL_MODE), "NO_ZERO_DATE", "TRADITIONAL"), work);
    }

    /** A mirror lacks the keys from which MySQL infers that a column has one value in its group. */
    void loosenGroups() {
        strictGroups = modes().contains(FULL_GROUP_BY);
        set(Map.of(Caller.SQL_MODE, without(get(Caller.SQL_MODE), FULL_GROUP_BY, "ANSI")));
    }

    /** For the user's own SELECT, which the server is to judge as it would have. */
    <T> T withGroupsAsPinned(Supplier<T> work) {
        return during(Caller.SQL_MODE, get(Caller.SQL_MODE) + (strictGroups ? "," + FULL_GROUP_BY : ""), work);
    }

    private String get(String name) {
        return requireNonNull(current.get(name));
    }

    List<String> modes() {
        return List.of(get(Caller.SQL_MODE).split(",", -1));
    }

    static String without(String sqlMode, String... modes) {
        return Stream.of(sqlMode.split(",", -1))
                .filter(mode -> !mode.isEmpty() && !List.of(modes).contains(mode))
                .collect(joining(","));
    }

    @Nullable
    String database() {
        return database;
    }

    void use(String name) {
        if (!name.equals(database)) {
            session.execute("USE " + LexicalRules.MYSQL.quote(new Name(name)));
            database = name;
        }
    }

    boolean isReadCommitted() {
        return isolation.equals(READ_COMMITTED);
    }

    void isolate(String level) {
        if (!level.equals(isolation)) {
            session.execute("SET SESSION TRANSACTION ISOLATION LEVEL " + level);
            isolation = level;
        }
    }

    /** To be called before an INSERT, which may number its rows, so that the caller gets its own LAST_INSERT_ID() back. */
    void noteInsert() {
        current.put(Caller.LAST_INSERT_ID, "");
    }

    /** No statement takes a session back to having no database. */
    void restore() {
        set(caller.variables());
        isolate(caller.isolation());
        if (caller.database() != null) {
            use(caller.database());
        }
    }
}
