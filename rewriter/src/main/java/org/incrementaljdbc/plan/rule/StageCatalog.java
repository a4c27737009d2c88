package org.incrementaljdbc.plan.rule;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** The catalog as it will be once the stages' tables exist. The engine describes a query with each stage's own SQL in its place. */
final class StageCatalog implements Catalog {
    private final Catalog catalog;
    private final LexicalRules rules;
    private final Map<TableName, Relation> relations = new HashMap<>();
    private final Map<String, String> definitions = new HashMap<>();

    StageCatalog(Catalog catalog, LexicalRules rules) {
        this.catalog = catalog;
        this.rules = rules;
    }

    void add(Target stage) {
        List<Column> columns = stage.collatedColumns();
        List<Integer> key = stage.policy().key();
        // The empty key stands for exactly one row, and not for at most one.
        boolean hasKey = key != null && (!key.isEmpty() || hasOneRow(stage.root()));
        List<List<Name>> keys = hasKey ? List.of(Column.names(stage.columns(stage.key()))) : List.of();
        relations.put(stage.table(), new Relation(stage.table(), true, columns, keys, false, null, false, "", "", ""));
        definitions.put(
                rules.quote(stage.table()),
                SqlWriter.nested(stage.dialect()
                        .withTheTypesOf(expanded(Recompute.live(stage).whole()), columns)));
    }

    /** Whether a query gives exactly one row, whatever its inputs hold. */
    static boolean hasOneRow(Rel rel) {
        if (!(rel instanceof Select block)) {
            return rel instanceof Rel.Scan scan && scan.relation().keys().contains(List.of());
        }
        boolean passesOneRowOn = block.groupKeys() == null
                && block.where().isEmpty()
                && block.joinConditions().isEmpty()
                && block.items().stream().allMatch(item -> hasOneRow(item.rel()));
        return (block.isOneGroup() || passesOneRowOn)
                && block.having().isEmpty()
                && !block.returnsSets()
                && !block.isLimited();
    }

    @Override
    public Optional<Relation> relation(TableName name) {
        return Optional.ofNullable(relations.get(name)).or(() -> catalog.relation(name));
    }

    @Override
    public Map<TableName, Routine> routines(Set<TableName> names) {
        return catalog.routines(names);
    }

    @Override
    public Map<TableName, Routine> routines(Set<TableName> names, String select) {
        return catalog.routines(names, expanded(select));
    }

    @Override
    public List<Column> describe(String select) {
        return catalog.describe(expanded(select));
    }

    private String expanded(String sql) {
        String expanded = sql;
        for (Map.Entry<String, String> stage : definitions.entrySet()) {
            expanded = expanded.replace(stage.getKey(), stage.getValue());
        }
        return expanded;
    }

    @Override
    public boolean readsFiles() {
        return catalog.readsFiles();
    }
}
