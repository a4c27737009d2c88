package org.incrementaljdbc.testing;

import java.util.ArrayList;
import java.util.List;

/** Arithmetic on rows as {@link Client#rows} gives them. */
public final class Rows {
    private Rows() {}

    /** How many of these rows the others lack, duplicates counted. */
    public static long surplus(List<String> rows, List<String> others) {
        List<String> left = new ArrayList<>(rows);
        others.forEach(left::remove);
        return left.size();
    }
}
