use academy_store::CourseFiles;
use academy_store::testing::fresh_store;

fn files(text: &str) -> CourseFiles {
    CourseFiles::from([("course.toml".to_owned(), text.into())])
}

#[tokio::test]
async fn two_servers_starting_at_once_publish_one_version() {
    let store = fresh_store().await;
    let files = files("one");
    let publish = || store.publish_built_in("course", &files);
    let (first, second) = tokio::try_join!(publish(), publish()).unwrap();
    assert_eq!(first, second);
    assert_eq!(store.course_files(first).await.unwrap(), files);
}

#[tokio::test]
async fn an_upgrade_replaces_a_built_in_course_only_while_nobody_has_edited_it() {
    let store = fresh_store().await;
    let current = async || store.current_versions().await.unwrap()[0].1;
    let shipped = store
        .publish_built_in("course", &files("one"))
        .await
        .unwrap();
    let edited = store.publish("course", &files("edited")).await.unwrap();
    store
        .publish_built_in("course", &files("one"))
        .await
        .unwrap();
    assert_eq!(current().await, edited);
    store
        .publish_built_in("course", &files("two"))
        .await
        .unwrap();
    assert_eq!(current().await, edited);
    store.publish("course", &files("two")).await.unwrap();
    let upgraded = store
        .publish_built_in("course", &files("three"))
        .await
        .unwrap();
    assert_eq!(current().await, upgraded);
    assert_eq!(store.course_files(shipped).await.unwrap(), files("one"));
}
