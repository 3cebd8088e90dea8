package astgen.bundle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.jdt.core.IJavaProject;
import org.eclipse.jdt.core.IPackageFragmentRoot;
import org.eclipse.jdt.core.JavaCore;
import org.eclipse.jdt.core.JavaModelException;
import org.eclipse.jdt.internal.core.JavaModelManager;
import org.eclipse.jdt.internal.core.index.DiskIndex;
import org.eclipse.jdt.internal.core.search.indexing.IndexManager;

/** Eclipse's index of the JDK, which takes longer to make than all the rest of a start. */
final class JdkIndex {
    private JdkIndex() {}

    /**
     * Fills {@code folder} so that another server can take it as its
     * {@code jdt.core.sharedIndexLocation}. Says whether there was an index to copy.
     */
    static boolean export(Path folder) throws IOException, JavaModelException {
        IndexManager indexes = JavaModelManager.getIndexManager();
        indexes.saveIndexes();
        Path versioned = Files.createDirectories(folder.resolve(DiskIndex.INDEX_VERSION));
        boolean hasCopied = false;
        for (IJavaProject project :
                JavaCore.create(ResourcesPlugin.getWorkspace().getRoot()).getJavaProjects()) {
            for (IPackageFragmentRoot library : project.getPackageFragmentRoots()) {
                File index = indexes.computeIndexLocation(library.getPath()).getIndexFile();
                Path copy = versioned.resolve(index.getName());
                // All modules of the JDK share one index.
                if (library.isExternal() && index.isFile() && !Files.exists(copy)) {
                    Files.copy(index.toPath(), copy);
                    hasCopied = true;
                }
            }
        }
        return hasCopied;
    }
}
