package astgen.bundle;

import java.util.Map;

/** Ends a refactoring where Eclipse would not let its user go on. */
final class Stop extends Exception {
    private static final long serialVersionUID = 1;

    private Stop(String objection) {
        super(objection, null, false, false);
    }

    static Stop refused(String objection) {
        return new Stop(objection);
    }

    /** The menu or the dialog has no such choice. */
    static Stop notOffered() {
        return new Stop(null);
    }

    static void unlessOffered(boolean isOffered) throws Stop {
        if (!isOffered) {
            throw notOffered();
        }
    }

    Map<String, Object> answer() {
        return getMessage() == null ? Map.of("notOffered", Map.of()) : Map.of("refused", getMessage());
    }
}
