package org.incrementaljdbc.run;

/** Ends a try that cannot go on as it began. The next one takes another way. */
public final class StartOver extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Remedy remedy;

    private StartOver(Remedy remedy) {
        super(null, null, false, false);
        this.remedy = remedy;
    }

    /** Under READ COMMITTED, the run's statements saw writes that the changes it read did not have. */
    public static StartOver sourcesMoved() {
        return new StartOver(Remedy.OUTRUN_WRITERS);
    }

    /** One statement took longer than a whole recompute should. */
    public static StartOver tooSlow() {
        return new StartOver(Remedy.RECOMPUTE_FOR_SPEED);
    }

    Remedy remedy() {
        return remedy;
    }
}
