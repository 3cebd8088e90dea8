package astgen.bundle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jdt.core.IClasspathEntry;
import org.eclipse.jdt.core.IJavaProject;
import org.eclipse.jdt.core.JavaModelException;
import org.eclipse.jdt.internal.core.ClasspathEntry;
import org.eclipse.jdt.internal.core.JavaModelManager;
import org.eclipse.jdt.internal.core.index.DiskIndex;
import org.eclipse.jdt.internal.core.index.Index;
import org.eclipse.jdt.internal.core.search.indexing.IndexManager;
import org.eclipse.jdt.ls.core.internal.JobHelpers;

/** Eclipse's index of the JDK, which takes longer to make than all the rest of a start. */
record JdkIndex(List<Index> parts) {
    /** Waits for it now. Left to itself, Eclipse would make it in the middle of some request. */
    static JdkIndex load(IJavaProject project) throws JavaModelException {
        IndexManager manager = JavaModelManager.getIndexManager();
        List<Index> parts = new ArrayList<>();
        for (IClasspathEntry entry : project.getResolvedClasspath(true)) {
            if (entry instanceof ClasspathEntry library && entry.getEntryKind() == IClasspathEntry.CPE_LIBRARY) {
                manager.indexLibrary(entry.getPath(), project.getProject(), library.getLibraryIndexLocation());
                JobHelpers.waitUntilIndexesReady();
                Index part = manager.getIndex(entry.getPath(), true, false);
                if (part != null) {
                    // Eclipse forgets the tables that it has read when the last query ends, so this
                    // one never does.
                    part.startQuery();
                    parts.add(part);
                }
            }
        }
        return new JdkIndex(parts);
    }

    /**
     * Fills {@code folder} so that another server can take it as its
     * {@code jdt.core.sharedIndexLocation}. Says whether there was an index to copy.
     */
    boolean export(Path folder) throws IOException {
        JavaModelManager.getIndexManager().saveIndexes();
        Path versioned = Files.createDirectories(folder.resolve(DiskIndex.INDEX_VERSION));
        for (Index part : parts) {
            File file = part.getIndexFile();
            Files.copy(file.toPath(), versioned.resolve(file.getName()));
        }
        return !parts.isEmpty();
    }
}
