package astgen.bundle;

import java.util.Map;

/**
 * A program and what to do to it. Paths start at the source folder, and offsets count UTF-16 units.
 * What the refactoring does not take is null.
 */
record Request(
        Map<String, String> files,
        String file,
        int start,
        int end,
        String refactoring,
        String newName,
        String destination,
        SignatureChange signature) {

    /** Its kind is swap, remove, add, visibility or return. */
    record SignatureChange(
            String kind, int index, String type, String name, String value, String visibility) {}
}
