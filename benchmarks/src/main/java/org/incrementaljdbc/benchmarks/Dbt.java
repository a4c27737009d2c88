package org.incrementaljdbc.benchmarks;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.incrementaljdbc.workload.DbtBatch;
import org.incrementaljdbc.workload.Engine;

/**
 * The SQL that dbt sends for an incremental model: each batch is staged and applied in one transaction. dbt's start-up,
 * compilation and catalog queries are not counted.
 */
final class Dbt implements Way {
    /** The model's SELECT as compiled for one run, where {@code {{ this }}} is its table, and how its rows are applied. */
    record Batch(String select, Strategy strategy) {}

    interface Strategy {
        List<String> statements(Engine engine, DbtBatch batch);
    }

    static final Strategy APPEND = (engine, batch) -> List.of(batch.insert());

    private final String label;
    private final List<String> indexes;
    private final Supplier<List<Batch>> batches;
    private List<String> columns = List.of();

    Dbt(String label, List<String> indexes, Supplier<List<Batch>> batches) {
        this.label = label;
        this.indexes = indexes;
        this.batches = batches;
    }

    /** A model as dbt makes it when told nothing: no index on its table. */
    static Dbt byDefault(Supplier<String> select, Strategy strategy) {
        return new Dbt("dbt default", List.of(), () -> List.of(new Batch(select.get(), strategy)));
    }

    static Dbt tuned(Supplier<String> select, Strategy strategy, String... indexes) {
        return new Dbt("dbt tuned", List.of(indexes), () -> List.of(new Batch(select.get(), strategy)));
    }

    static Strategy deleteInsert(String key) {
        return (engine, batch) -> engine.dbtDeleteInsert(batch, key);
    }

    static Strategy merge(String key) {
        return (engine, batch) -> engine.dbtMerge(batch, key);
    }

    @Override
    public String label() {
        return label;
    }

    @Override
    public void build(Target target) throws SQLException {
        target.create(indexes);
        columns = target.sandbox()
                .query("SELECT * FROM " + target.name() + " LIMIT 0")
                .columns();
    }

    @Override
    public void run(Target target) throws SQLException {
        Engine engine = target.sandbox().engine();
        DbtBatch staged = new DbtBatch(target.name(), columns);
        for (Batch batch : batches.get()) {
            List<String> statements = new ArrayList<>();
            statements.add(engine.dbtStage(staged, batch.select().replace("{{ this }}", target.name())));
            statements.addAll(batch.strategy().statements(engine, staged));
            statements.add("DROP TABLE " + staged.stage());
            target.sandbox().transact(statements);
        }
    }
}
