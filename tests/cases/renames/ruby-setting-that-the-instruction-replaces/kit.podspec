Pod::Spec.new do |s|
  s.name = 'Kit'
  s.platform = :ios, '13.0'
  s.source_files = 'src/*'
end
