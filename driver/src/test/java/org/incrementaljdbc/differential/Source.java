package org.incrementaljdbc.differential;

import static java.util.stream.Collectors.joining;
import static org.incrementaljdbc.differential.Relation.concat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.EngineFixture;

/** One source table, and the random changes that its tracker promises to see. Few values, so that rows meet. */
final class Source {
    private static final int IDS = 9;

    private final String name;
    private final Tracker tracker;
    private final EngineFixture engine;
    private final boolean hasPrimaryKey;
    private final List<String> key;
    private final List<String> values;
    private final Set<Integer> ids = new TreeSet<>();

    Source(String name, Tracker tracker, List<Type> types, Dice dice, EngineFixture engine) {
        this.name = name;
        this.tracker = tracker;
        this.engine = engine;
        this.hasPrimaryKey = dice.chance(75) && engine.has(Capability.PRIMARY_KEYS);
        this.key = dice.chance(25) ? List.of("id", "part") : List.of("id");
        this.values =
                concat(List.of("k", "g", "v"), types.stream().map(Type::stem).toList());
    }

    String name() {
        return name;
    }

    Tracker tracker() {
        return tracker;
    }

    List<String> key() {
        return key;
    }

    /** The DDL of this table, or of another like it. */
    String create(String table) {
        String columns = concat(key, values).stream()
                .map(column -> column + " " + Type.of(column).declaration(engine))
                .collect(joining(", "));
        String primaryKey = hasPrimaryKey ? ", PRIMARY KEY (" + String.join(", ", key) + ")" : "";
        return engine.createTable(table, columns + ", ts timestamp" + primaryKey);
    }

    String columnList() {
        return String.join(", ", concat(key, values)) + ", ts";
    }

    /** Its entry in REFRESH ON CHANGES IN. */
    String listing() {
        String sourceKey =
                !hasPrimaryKey && tracker.needsSourceKey() ? ", source_key = (" + String.join(", ", key) + ")" : "";
        return tracker == Tracker.UNSTATED ? name : name + " WITH (" + tracker.options() + sourceKey + ")";
    }

    Relation relation() {
        return new Relation("{" + name + "}", concat(key, values), idsRepeat() ? List.of() : key);
    }

    Optional<String> insert(Dice dice, Clock clock, int most) {
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < most; i++) {
            int id = dice.between(1, IDS);
            if (ids.add(id) || idsRepeat()) {
                String cells =
                        values.stream().map(column -> literal(column, dice)).collect(joining(", "));
                String row = "(%s, %s, %s)".formatted(String.join(", ", keyOf(id)), cells, clock.stamp(dice));
                rows.addAll(Collections.nCopies(idsRepeat() && dice.chance(20) ? 2 : 1, row));
            }
        }
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.of("INSERT INTO " + name + " (" + columnList() + ") VALUES " + String.join(", ", rows));
    }

    Optional<String> change(Dice dice, Clock clock, boolean mayDelete) {
        if (tracker == Tracker.APPEND_ONLY || ids.isEmpty() || dice.chance(30)) {
            return insert(dice, clock, 2);
        }
        List<Integer> chosen = dice.chance(4) ? List.copyOf(ids) : dice.some(List.copyOf(ids), 2);
        if (mayDelete && dice.chance(30)) {
            chosen.forEach(ids::remove);
            return Optional.of("DELETE FROM " + name + where(chosen));
        }
        int newId = dice.between(1, IDS);
        if (mayDelete && dice.chance(25) && ids.add(newId)) {
            ids.remove(chosen.get(0));
            return Optional.of(update(dice, clock, keyIs(newId, ", "), chosen.subList(0, 1)));
        }
        String assignments = dice.some(values, 3).stream()
                .map(column -> column + " = " + literal(column, dice))
                .collect(joining(", "));
        return Optional.of(update(dice, clock, assignments, chosen));
    }

    /** Gives some rows this time in {@code seen}. */
    Optional<String> setTime(Dice dice, Clock clock, String time) {
        return tracker == Tracker.APPEND_ONLY || ids.isEmpty()
                ? Optional.empty()
                : Optional.of(update(dice, clock, "seen = " + time, dice.some(List.copyOf(ids), 3)));
    }

    /** An exact tracker must see a change that leaves the stamp alone. */
    private String update(Dice dice, Clock clock, String assignments, List<Integer> chosen) {
        String stamp = tracker.isExact() ? "" : "ts = " + clock.stamp(dice) + ", ";
        return "UPDATE " + name + " SET " + stamp + assignments + where(chosen);
    }

    private String where(List<Integer> chosen) {
        return chosen.stream().map(id -> keyIs(id, " AND ")).collect(joining(" OR ", " WHERE ", ""));
    }

    private String keyIs(int id, String separator) {
        return key.stream()
                .map(column -> column + " = " + keyOf(id).get(key.indexOf(column)))
                .collect(joining(separator));
    }

    private List<String> keyOf(int id) {
        return key.size() == 1
                ? List.of(String.valueOf(id))
                : List.of(String.valueOf((id + 1) / 2), String.valueOf(id % 2 + 1));
    }

    private boolean idsRepeat() {
        return !hasPrimaryKey && !tracker.needsSourceKey();
    }

    private String literal(String column, Dice dice) {
        return Type.of(column).literal(dice, engine);
    }
}
