package astgen.bundle;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Status;
import org.eclipse.jdt.core.IClasspathEntry;
import org.eclipse.jdt.core.ICompilationUnit;
import org.eclipse.jdt.core.IJavaProject;
import org.eclipse.jdt.core.JavaCore;
import org.eclipse.jdt.core.formatter.DefaultCodeFormatterConstants;
import org.eclipse.jdt.core.manipulation.CoreASTProvider;
import org.eclipse.jdt.ls.core.internal.JobHelpers;

/**
 * The Java project, which holds one program at a time.
 *
 * <p>A file is created empty and never written, and its text is that of an open editor. Writing it
 * would race with the indexer, which gives wrong edits. A file that the next program lacks is
 * deleted, since even an empty one stops a refactoring that wants its name.
 */
final class Project {
    private static final String LANGUAGE_LEVEL = "21";

    private final IFolder source;
    private final Map<String, ICompilationUnit> open = new HashMap<>();
    private JdkModules modules;
    private JdkIndex jdkIndex;

    private Project(IFolder source) {
        this.source = source;
    }

    static Project create() throws CoreException {
        // While it starts, jdtls deletes the projects that it does not know.
        JobHelpers.waitForInitializeJobs();
        IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("program");
        IFolder source = project.getFolder("src");
        JavaCore.run(monitor -> {
            project.create(null);
            project.open(null);
            project.setDefaultCharset("UTF-8", null);
            IProjectDescription description = project.getDescription();
            description.setNatureIds(new String[] {JavaCore.NATURE_ID});
            project.setDescription(description, null);
            source.create(true, true, null);
            configure(JavaCore.create(project));
        }, null);
        Templates.removeCommentsAndBlankLines();
        Project created = new Project(source);
        created.setModules(JdkModules.BASE);
        return created;
    }

    private static void configure(IJavaProject project) {
        Map<String, String> options = new HashMap<>();
        JavaCore.setComplianceOptions(LANGUAGE_LEVEL, options);
        options.put(JavaCore.COMPILER_RELEASE, JavaCore.DISABLED);
        options.put(JavaCore.COMPILER_PB_ENABLE_PREVIEW_FEATURES, JavaCore.DISABLED);
        // The JDK's documentation is on the web.
        options.put(JavaCore.TIMEOUT_FOR_PARAMETER_NAME_FROM_ATTACHED_JAVADOC, "0");
        options.put(DefaultCodeFormatterConstants.FORMATTER_TAB_CHAR, JavaCore.SPACE);
        options.put(DefaultCodeFormatterConstants.FORMATTER_TAB_SIZE, "4");
        options.put(DefaultCodeFormatterConstants.FORMATTER_INDENTATION_SIZE, "4");
        project.setOptions(options);
    }

    JdkIndex jdkIndex() {
        return jdkIndex;
    }

    String sourceFolder() {
        return source.getLocation().toOSString();
    }

    /** Makes these texts, by their paths, the whole project. */
    Map<String, ICompilationUnit> show(Map<String, String> files) throws CoreException {
        // There is no way back, because each change may index the JDK anew.
        if (modules == JdkModules.BASE && JdkModules.neededBy(files.values()) == JdkModules.ALL) {
            setModules(JdkModules.ALL);
        }
        if (!open.keySet().equals(files.keySet())) {
            JavaCore.run(monitor -> replaceFiles(files), null);
        }
        for (Map.Entry<String, String> file : files.entrySet()) {
            ICompilationUnit unit = open.get(file.getKey());
            if (!unit.isWorkingCopy()) {
                unit.becomeWorkingCopy(null);
            }
            if (!unit.getSource().equals(file.getValue())) {
                unit.getBuffer().setContents(file.getValue());
                unit.makeConsistent(null);
            }
        }
        // A precaution: after a change of the class path, a server can answer as if from an earlier
        // program. The syntax tree that jdtls caches is the likely cause, though that is unproven.
        CoreASTProvider.getInstance().disposeAST();
        return open;
    }

    private void setModules(JdkModules wanted) throws CoreException {
        IJavaProject project = JavaCore.create(source.getProject());
        List<IClasspathEntry> classpath = new ArrayList<>(wanted.classpathEntries(project));
        classpath.add(0, JavaCore.newSourceEntry(source.getFullPath()));
        project.setRawClasspath(classpath.toArray(IClasspathEntry[]::new), project.getPath().append("bin"), null);
        modules = wanted;
        jdkIndex = JdkIndex.load(project);
    }

    private void replaceFiles(Map<String, String> files) throws CoreException {
        for (String path : List.copyOf(open.keySet())) {
            if (!files.containsKey(path)) {
                open.remove(path).discardWorkingCopy();
                deleteWithEmptyFolders(source.getFile(path));
            }
        }
        for (String path : files.keySet()) {
            if (!open.containsKey(path)) {
                IFile file = source.getFile(path);
                if (!(JavaCore.create(file) instanceof ICompilationUnit unit)) {
                    throw new CoreException(Status.error(path + " is no Java file"));
                }
                createFolders(file.getParent());
                file.create(InputStream.nullInputStream(), true, null);
                open.put(path, unit);
            }
        }
    }

    private static void createFolders(IContainer container) throws CoreException {
        if (container instanceof IFolder folder && !folder.exists()) {
            createFolders(folder.getParent());
            folder.create(true, true, null);
        }
    }

    private void deleteWithEmptyFolders(IResource resource) throws CoreException {
        IContainer parent = resource.getParent();
        resource.delete(true, null);
        if (!parent.equals(source) && parent.members().length == 0) {
            deleteWithEmptyFolders(parent);
        }
    }
}
