package org.incrementaljdbc.dialect.lakehouse;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets a dialect look into a work table while a run is under way, to write what it finds into later SQL as literals. */
public interface WorkTableReader {
    /** The query's rows as text, or nothing if there is no run, or asking would cost more than it saves. */
    Optional<List<List<@Nullable String>>> rows(String query);
}
