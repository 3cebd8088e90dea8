package astgen.bundle;

import org.eclipse.jdt.core.manipulation.JavaManipulation;
import org.eclipse.jface.text.templates.Template;
import org.eclipse.text.templates.TemplatePersistenceData;

/** The templates from which Eclipse writes new code. */
final class Templates {
    private Templates() {}

    /** Some refactorings write comments whatever the settings say, so their templates are emptied. */
    static void removeCommentsAndBlankLines() {
        for (TemplatePersistenceData data : JavaManipulation.getCodeTemplateStore().getTemplateData(true)) {
            Template old = data.getTemplate();
            boolean isComment = data.getId() != null && data.getId().endsWith("comment");
            String pattern = isComment ? "" : old.getPattern().replaceAll("(?m)^//.*\\R?", "").strip();
            data.setTemplate(new Template(
                    old.getName(), old.getDescription(), old.getContextTypeId(), pattern, false));
        }
    }
}
