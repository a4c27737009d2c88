package org.incrementaljdbc.run;

/** Starts a run over. Under READ COMMITTED, its statements saw writes that the changes it read did not have. */
public final class SourcesMoved extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SourcesMoved() {
        super(null, null, false, false);
    }
}
