#include "view/labels.h"

#include <string.h>

#include "base/attributes.h"

const char *role_name(Role role)
{
    static const char *const names[] = {
        [ROLE_TOP] = "top",
        [ROLE_OLD_SP] = "old_sp",
        [ROLE_RETURN] = "return",
        [ROLE_GLOBAL_DISPLAY] = "global_display",
        [ROLE_OLD_TOP] = "old_top",
        [ROLE_COUNT] = "count",
        [ROLE_FORMAL] = "formal",
        [ROLE_DISPLAY] = "display",
        [ROLE_ACCESS] = "access",
        [ROLE_SAVED_DISPLAY] = "saved_display",
        [ROLE_SEARCH_LINK] = "dynamic_link",
        [ROLE_RESULT] = "result",
        [ROLE_LOCAL] = "local",
        [ROLE_DOPE] = "dope",
        [ROLE_TEMPORARY] = "temporary",
        [ROLE_ELEMENT] = "element",
        [ROLE_UNUSED] = "unused",
    };

    return names[role];
}

static const struct {
    const char *english, *chinese;
} terms[] = {
    {"old SP", "老SP"},
    {"return address", "返回地址"},
    {"global display", "全局display地址"},
    {"old TOP", "老TOP"},
    {"parameter count", "参数个数"},
    {"formal", "形式单元"},
    {"dope vector", "内情向量"},
    {"temporary", "临时单元"},
    {"block", "分程序"},
    {"record", "活动记录"},
    {"static area", "静态区"},
    {"control link", "控制链"},
    {"access link", "存取链"},
    {"search link", "查找链"},
    {"result", "函数值"},
    {"unused", "未用"},
    {"level", "层次"},
    {"length", "长度"},
    {"line", "行"},
    {"cells", "个单元"},
    {"arrays", "数组区"},
    {"code", "代码"},
    {"environment", "环境"},
    {"address", "地址"},
    {"value", "值"},
    {"elements", "首地址"},
    {"rank", "维数"},
    {"lower", "下界"},
    {"upper", "上界"},
    {"extent", "界差"},
    {"array", "数组"},
    {"procedure", "过程"},
    {"label", "标号"},
    {"switch", "开关"},
    {"string", "字符串"},
    {"by name", "传名"},
    {"by value", "传值"},
    {"by reference", "传地址"},
    {"by value-result", "传结果"},
    {"by result", "只传结果"},
    {"by need", "按需"},
    {"by macro", "宏替换"},
    {"evaluated", "已求值"},
    {"call in preparation", "正在准备的调用"},
    {"records left out", "个活动记录从略"},
    {"older thunks left out", "个较早的thunk从略"},
    {"shares cells with", "共用单元:"},
    {"inside", "位于"},
    {"active", "活动中"},
    {"after the blocks", "分程序之后"},
    {"uses, as (levels out, offset)", "用到的变量 (层差, 偏移量)"},
    {"saved display", "保存的display项"},
};

const char *translated(Language language, const char *english)
{
    for (size_t i = 0; language == LANGUAGE_CHINESE && i < COUNT_OF(terms); i++) {
        if (strcmp(terms[i].english, english) == 0)
            return terms[i].chinese;
    }
    return english;
}
