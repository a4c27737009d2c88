package org.incrementaljdbc.plan.stage;

import java.util.List;
import java.util.Map;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.syntax.TableName;

/** A query, the table that holds its rows, and a way to keep that up to date. The table of one stage is an input of later ones. */
public interface Stage {
    Target target();

    /** The output columns by whose values its rows are recomputed. */
    default List<Integer> scope() {
        return List.of();
    }

    /** Those of them by which its inputs are searched. */
    default List<Integer> searchedBy() {
        return scope();
    }

    /** How it is kept, for EXPLAIN. */
    String method();

    /** Whether it only adds up the changes of its one input, and so reads them once and need not have them netted. */
    default boolean addsUpOneInput() {
        return false;
    }

    /** The inputs whose changes make it recompute all its rows, each with the construct to blame. */
    default Map<TableName, String> unsplittable() {
        return Map.of();
    }
}
