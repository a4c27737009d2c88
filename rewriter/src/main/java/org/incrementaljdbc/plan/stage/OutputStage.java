package org.incrementaljdbc.plan.stage;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.input.Inputs;
import org.incrementaljdbc.plan.input.SourceChanges;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.syntax.TableName;

/** The last stage, which writes the user's table under its strategy. */
public interface OutputStage extends Stage {
    /** What a stage needs to remember of a source's rows. */
    enum Memory {
        /** Nothing: the table itself shows what was read, or all of it is read again. */
        NONE,
        /** The rows within the lookback, to tell which have been seen. */
        LOOKBACK,
        /** The old image of any row that changes, from a log or else from a mirror. */
        OLD_IMAGES
    }

    default Memory memory() {
        return Memory.NONE;
    }

    /** Whether it has a use for a source's old and new images, beyond their keys. */
    default boolean takesImagesOf(Source source) {
        return memory() != Memory.NONE;
    }

    /** Whether each source row is one of the table's, so that counting the table's rows can rule out deletes. */
    default boolean isOwnMirror() {
        return false;
    }

    /** Whether the table may hold rows that its input no longer gives, whatever the sources' options say. */
    default boolean keepsRows() {
        return false;
    }

    /** What else EXPLAIN says of it, by step. */
    default List<Map.Entry<String, String>> facts() {
        return List.of();
    }

    /**
     * Brings the table up to date, along with the mirrors and stages before it.
     *
     * @return why the SELECT ran again over whole sources, if that was this stage's own choice
     */
    Optional<String> refresh(RefreshContext context, SourceChanges changes);

    /** A query for all its rows. It reads the helpers, so that table and helpers agree even if the sources change meanwhile. */
    default String allRows(ProgramBuilder program, Inputs inputs, Map<TableName, ReadRange> ranges) {
        Recompute recompute = new Recompute(target(), inputs.wholeWriter(program));
        return inputs.mirrored().isEmpty() && inputs.stages().isEmpty() ? recompute.asWritten() : recompute.whole();
    }
}
